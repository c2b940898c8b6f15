//! Finds what LLVM would die of, or drop without a word. Each check returns its errors, and the
//! stages say when it runs.

pub mod calls;
pub mod hidden_layout;
pub mod intrinsics;
pub mod isa_descriptor;
pub mod isa_registers;
pub mod limits;
pub mod memory;
pub mod printf;
pub mod stack;
pub mod symbols;
pub mod vectors;
pub mod verifier;

use crate::support::{Diagnostic, Error, Result};

/// One mistake that a generator repeats would bury all else.
const MAX_ERRORS: usize = 20;

/// Fails with the errors of some checks, if they found any.
pub fn refuse(found: impl IntoIterator<Item = Vec<Diagnostic>>) -> Result<()> {
    let mut errors: Vec<_> = found.into_iter().flatten().collect();
    errors.dedup();
    if errors.len() > MAX_ERRORS {
        let more = errors.split_off(MAX_ERRORS).len();
        errors.push(Diagnostic::error(format!(
            "{more} more errors in this module are not shown"
        )));
    }
    Error::check(errors).map(drop)
}
