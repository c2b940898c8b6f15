//! OpenCL's `printf`, which HIP misreads.

use crate::{llvm::Module, support::Diagnostic};

/// From 5.7 on, HIP reads every printf buffer in a format of its own, which has no format ids.
pub fn check(module: &Module) -> Option<Diagnostic> {
    let call = module.function("__printf_alloc")?.calls().last()?;
    if module
        .printf_formats()
        .iter()
        .all(|it| it.starts_with("0:"))
    {
        return None;
    }
    let caller = call.function();
    let message = format!(
        "'{}' uses OpenCL's printf, whose records crash HIP 5.7 and later. Launch it with OpenCL, \
         or print through HIP's hostcall: convert-gpu-to-rocdl with runtime=HIP",
        caller.name()
    );
    Some(Diagnostic::warning(message).at(caller))
}
