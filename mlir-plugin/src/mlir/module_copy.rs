//! A copy of a `gpu.module` that one task may change while others read the original.

use super::{
    bridge::{self, CloneRequest},
    diagnostic::Located,
    handles::{GpuModule, Operation},
    ir::Editor,
    rewriter::Rewriter,
};
use mlir_hsaco_core::internal::Guard;

/// It is cut off from the program, so nothing that is done to it can depend on that.
pub struct ModuleCopy<'c> {
    /// A `builtin.module` with nothing else in it.
    holder: Operation<'c>,
}

impl<'c> ModuleCopy<'c> {
    /// A copy with the changes that `edit` makes. If other threads use the context, it must have
    /// loaded the dialects that `edit` needs.
    pub fn edited(
        original: GpuModule<'c>,
        guard: Guard,
        edit: impl for<'e> FnOnce(Editor<'e>) -> Result<(), Vec<Located<'e>>>,
    ) -> Result<Self, Vec<Located<'c>>> {
        let mut request = CloneRequest {
            module: original,
            holder: None,
        };
        // It recurses into regions, for which the caller's stack may be too small.
        // SAFETY: cloning only reads.
        if let Err(failure) = unsafe { guard.run(bridge::mlirHsacoCloneIntoModule, &mut request) } {
            let message = format!("cannot copy the module: {failure}");
            return Err(vec![original.location().error(message)]);
        }
        // SAFETY: we lend nothing but the rewriter, and free the copy after it.
        let rewriter = unsafe { Rewriter::new(request.holder.expect("the bridge has made one")) };
        let outcome = edit(rewriter.edit_module(rewriter.root().gpu_modules()[0], guard));
        let errors = outcome.err().unwrap_or_default().into_iter();
        let errors: Vec<_> = errors.map(|it| it.keep_in(original.context())).collect();
        match rewriter.finish().map(|holder| Self { holder }) {
            Some(copy) if errors.is_empty() => Ok(copy),
            _ => Err(errors),
        }
    }

    pub fn module(&self) -> GpuModule<'_> {
        self.holder.gpu_modules()[0]
    }
}

impl Drop for ModuleCopy<'_> {
    fn drop(&mut self) {
        // SAFETY: the copy is ours and is in no block. Handles borrow us, so none is left.
        unsafe { bridge::mlirHsacoErase(self.holder) }
    }
}
