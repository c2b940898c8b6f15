//! One diagnostic about the options, however many modules there are.

use crate::mlir::{GpuModule, Located};
use mlir_hsaco_core::{Diagnostic, internal::lock};
use std::sync::Mutex;

/// Reports what is wrong with the options once, though each module meets it, on any thread.
///
/// The first module of a block reports it. A pass manager may also run on a later module alone, so
/// whoever meets something new reports it in the first one's place.
#[derive(Default)]
pub struct OnceReporter {
    reported: Mutex<Vec<Reported>>,
}

struct Reported {
    diagnostics: Vec<Diagnostic>,
    /// The first module's address, if another one has reported for it and it has not come by since.
    stood_in_for: Option<usize>,
}

impl OnceReporter {
    /// What to emit for a module that has met these, which may be nothing.
    pub fn diagnostics_for<'c>(
        &self,
        diagnostics: &[Diagnostic],
        module: GpuModule<'c>,
    ) -> Vec<Located<'c>> {
        if diagnostics.is_empty() {
            return Vec::new();
        }
        let first = module.first_with_same_targets();
        let is_first = first.address == module.operation().address();
        let mut reported = lock(&self.reported);
        let is_same = |earlier: &&mut Reported| earlier.diagnostics == diagnostics;
        if let Some(earlier) = reported.iter_mut().find(is_same) {
            if !is_first || earlier.stood_in_for.take() == Some(first.address) {
                return Vec::new();
            }
        } else {
            reported.push(Reported {
                diagnostics: diagnostics.to_vec(),
                stood_in_for: (!is_first).then_some(first.address),
            });
        }
        first.location.diagnose_all(diagnostics)
    }
}
