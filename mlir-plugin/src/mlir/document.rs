//! MLIR text or bytecode, in a context of its own.

use super::{
    bridge::{self, ParseRequest, Text},
    diagnostic::Located,
    rewriter::Rewriter,
};
use mlir_hsaco_core::{Result, internal::Guard};
use std::mem::ManuallyDrop;

/// A `builtin.module` and its context, which has all of MLIR's dialects and starts without threads.
pub struct Document {
    /// It must go before the context.
    rewriter: ManuallyDrop<Rewriter>,
}

impl Document {
    /// Reads and verifies it.
    pub fn parse(
        name: &str,
        bytes: &[u8],
        allows_unregistered: bool,
        guard: Guard,
    ) -> Result<Self> {
        let context = bridge::mlirHsacoCreateMlirContext();
        let mut request = ParseRequest {
            context,
            name: Text::new(name),
            bytes: Text::new(bytes),
            allows_unregistered,
            root: None,
        };
        // SAFETY: the parser takes any bytes, and the new context has no handler in Rust.
        let parse = || unsafe { guard.run(bridge::mlirHsacoParseMlir, &mut request) };
        let (outcome, diagnostics) = context.capture_diagnostics(parse);
        if let Err(failure) = outcome {
            // The parser stopped half way, so the context is leaked.
            return Err(format!("cannot read '{name}': {failure}").into());
        }
        let Some(root) = request.root else {
            let error = Located::to_error(&diagnostics);
            // SAFETY: the context is ours, and the error has no handle in it.
            unsafe { bridge::mlirHsacoDestroyMlirContext(context) };
            return Err(error.unwrap_or_else(|| format!("cannot read '{name}' as MLIR").into()));
        };
        // SAFETY: no other thread knows of the context.
        unsafe { context.load_translations() };
        // SAFETY: we lend nothing but the rewriter, and free the root after it.
        let rewriter = ManuallyDrop::new(unsafe { Rewriter::new(root) });
        Ok(Self { rewriter })
    }

    pub fn rewriter(&self) -> &Rewriter {
        &self.rewriter
    }

    pub fn rewriter_mut(&mut self) -> &mut Rewriter {
        &mut self.rewriter
    }

    pub fn enable_threads(&self) {
        // SAFETY: a document is not `Sync`, so this is not a task of a parallel step.
        unsafe { bridge::mlirHsacoEnableThreads(self.rewriter.root().context()) }
    }
}

impl Drop for Document {
    fn drop(&mut self) {
        // SAFETY: this is the field's last use.
        let rewriter = unsafe { ManuallyDrop::take(&mut self.rewriter) };
        let Some(root) = rewriter.finish() else {
            return;
        };
        let context = root.context();
        // SAFETY: handles borrow us, so none is left. Both are ours, and the context goes last.
        unsafe {
            bridge::mlirHsacoErase(root);
            bridge::mlirHsacoDestroyMlirContext(context);
        }
    }
}
