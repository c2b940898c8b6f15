//! The diagnostics that options outside the cache key decide, so that a hit gets its own.

use super::{ModuleInfo, Spill};
use crate::{
    config::{OnSpill, Options},
    support::Diagnostic,
};

pub fn diagnose(info: &ModuleInfo, options: &Options) -> Vec<Diagnostic> {
    let diagnostic = match options.on_spill() {
        // Level 0 spills by design.
        _ if options.level() == 0 => return Vec::new(),
        OnSpill::Ignore => return Vec::new(),
        OnSpill::Warn | OnSpill::Retry => Diagnostic::warning,
        OnSpill::Error => Diagnostic::error,
    };
    let mut diagnostics = Vec::new();
    for (name, kernel) in &info.kernels {
        if let Some(Spill {
            vgprs,
            scratch_bytes,
        }) = kernel.spill
        {
            let message = format!(
                "kernel '{name}' spills {vgprs} VGPRs, and uses {scratch_bytes} bytes of scratch. \
                 Keep fewer values live, or allow more registers with a smaller work-group size or \
                 waves-per-eu"
            );
            let mut diagnostic = diagnostic(message).at_symbol(name);
            diagnostic.notes = kernel.spill_notes.clone();
            diagnostics.push(diagnostic);
        }
    }
    diagnostics
}
