//! LLVM's verifier.

use crate::{
    analysis::describe,
    llvm::{Module, producer::may_be_newer},
    support::{Diagnostic, Result, abridge},
};

pub fn check(module: &mut Module) -> Result<()> {
    let Err(invalid) = module.verify() else {
        return Ok(());
    };
    let mut complaint = abridge(&invalid.complaint);
    // An intrinsic's signature changes from one version to the next.
    if complaint.to_lowercase().starts_with("intrinsic ") {
        let end = complaint.find('\n').unwrap_or(complaint.len());
        complaint.insert_str(end, &may_be_newer());
    }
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
