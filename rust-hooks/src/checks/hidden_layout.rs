//! Code that reads the hidden arguments where another code object version keeps them. Version 4
//! has one layout, and the later ones another.

use crate::{
    analysis::{first_hidden_read, stated_code_object_version},
    config::Target,
    llvm::Module,
    support::Diagnostic,
};

/// `subject` names the module.
pub fn check(module: &Module, target: &Target, subject: &str) -> Option<Diagnostic> {
    let (stated, wanted) = (
        stated_code_object_version(module)?,
        target.code_object_version,
    );
    if (stated <= 4) == (wanted <= 4) {
        return None;
    }
    // Such code asks which version it is compiled for, as the device libraries do.
    let constant = module.global("__oclc_ABI_version");
    if constant.is_some_and(|it| it.is_declaration() && it.is_used()) {
        return None;
    }
    let read = first_hidden_read(module)?;
    let advice = if target.is_generic() {
        format!(
            "{} needs that version: compile the source again for it",
            target.chip
        )
    } else {
        format!(
            "Set code-object-version={}, or compile the source again",
            stated.max(4)
        )
    };
    let message = format!(
        "'{}' in {subject} reads hidden arguments where version {stated} keeps them, but \
         code-object-version is {wanted}, which lays them out differently. {advice}",
        read.function().name()
    );
    Some(Diagnostic::error(message).at_input(read))
}
