//! LLVM's verifier.

use crate::{
    analysis::describe,
    llvm::Module,
    support::{Diagnostic, Result, abridge},
};

pub fn check(module: &mut Module) -> Result<()> {
    let Err(invalid) = module.verify() else {
        return Ok(());
    };
    let complaint = abridge(&invalid.complaint);
    let Some(culprit) = invalid.culprit else {
        return Err(format!("invalid LLVM IR: {complaint}").into());
    };
    let place = match culprit.as_instruction() {
        Some(it) => format!("at {} in '{}'", describe(it), it.function().name()),
        None => format!("in '{}'", culprit.name()),
    };
    let message = format!("invalid LLVM IR {place}: {complaint}");
    Err(Diagnostic::error(message).at(culprit).into())
}
