//! MLIR text or bytecode, in a context of its own.

use super::{
    bridge::{self, ParseRequest, Text},
    diagnostic::Located,
    handles::Context,
    own_context::OwnContext,
    rewriter::Rewriter,
    version::unknown_kernel_mark,
};
use mlir_hsaco_core::{
    Compiler, Diagnostic, Error, Result,
    internal::{version_advice, version_hint},
};
use std::{ffi::CStr, mem::ManuallyDrop};

/// A `builtin.module` and its context, which starts without threads.
pub struct Document<'a> {
    /// It must go before the context.
    rewriter: ManuallyDrop<Rewriter>,
    /// It is leaked if a pass stopped half way.
    context: ManuallyDrop<OwnContext>,
    compiler: &'a Compiler,
}

impl<'a> Document<'a> {
    /// Reads and verifies it.
    pub fn parse(
        name: &str,
        bytes: &[u8],
        allows_unregistered: bool,
        compiler: &'a Compiler,
    ) -> Result<Self> {
        if let Some(line) = unknown_kernel_mark(bytes) {
            let error = Diagnostic::error(format!(
                "'gpu.func' has the unknown property 'kernel'. The input seems to come from a newer \
                 MLIR{}",
                version_advice("MLIR")
            ));
            return Err(error.at_file(name, Some((line, 1))).into());
        }
        let own = ManuallyDrop::new(OwnContext::take(compiler, bytes));
        // SAFETY: only the document gets what is made with it, and frees that first.
        let (context, guard) = (unsafe { own.handle() }, compiler.options().guard());
        let mut request = ParseRequest {
            context,
            name: Text::new(name),
            bytes: Text::new(bytes),
            allows_unregistered,
            root: None,
        };
        // SAFETY: the parser takes any bytes, and our context has no handler in Rust.
        let parse = || unsafe { guard.run(bridge::mlirHsacoParseMlir, &mut request) };
        let (outcome, mut diagnostics) = context.capture_diagnostics(parse);
        if let Err(failure) = outcome {
            // The parser stopped half way, so the context is leaked.
            return Err(format!("cannot read '{name}': {failure}{}", hint(bytes, "")).into());
        }
        let Some(root) = request.root else {
            if let Some(first) = diagnostics.iter_mut().find(|it| it.is_error()) {
                let message = first.diagnostic.message();
                *first = first
                    .location
                    .error(format!("{message}{}", hint(bytes, message)));
            }
            let error = Error::check(diagnostics.iter().map(Located::detach).collect()).err();
            drop(ManuallyDrop::into_inner(own));
            return Err(error.unwrap_or_else(|| format!("cannot read '{name}' as MLIR").into()));
        };
        // SAFETY: we lend nothing but the rewriter, and free the root after it.
        let rewriter = ManuallyDrop::new(unsafe { Rewriter::new(root) });
        Ok(Self {
            rewriter,
            context: own,
            compiler,
        })
    }

    pub fn rewriter(&self) -> &Rewriter {
        &self.rewriter
    }

    pub fn rewriter_mut(&mut self) -> &mut Rewriter {
        &mut self.rewriter
    }

    fn context(&self) -> Context<'_> {
        self.rewriter.root().context()
    }

    /// Loads what the lowering needs, which it otherwise does as it goes.
    pub fn load_lowering(&self) {
        // SAFETY: a document is not `Sync`, so this is not a task of a parallel step.
        unsafe { bridge::mlirHsacoLoadLowering(self.context()) }
    }

    pub fn enable_threads(&self) {
        // SAFETY: a document is not `Sync`, so this is not a task of a parallel step.
        unsafe { bridge::mlirHsacoSetThreading(self.context(), true) }
    }
}

/// What to add to the parser's message, if the input may be from another MLIR.
fn hint(bytes: &[u8], message: &str) -> String {
    // Bytecode has its magic number, a byte for its version, and then its writer.
    let rest = bytes
        .strip_prefix(b"ML\xEFR")
        .and_then(|rest| rest.get(1..));
    let producer = rest.and_then(|rest| CStr::from_bytes_until_nul(rest).ok());
    let hint = version_hint(
        "MLIR",
        &producer.unwrap_or_default().to_string_lossy(),
        bytes,
    );
    // Text names no writer, and a slip of the pen looks the same. Compilers write these dialects.
    let is_new_syntax = message.starts_with("custom op 'rocdl.")
        || message.starts_with("custom op 'llvm.") && message.contains("is unknown")
        || message.starts_with("unknown") && message.contains("in dialect");
    if hint.is_empty() && is_new_syntax {
        return format!(
            ". The input may come from a newer MLIR or an older one{}",
            version_advice("MLIR")
        );
    }
    hint
}

impl Drop for Document<'_> {
    fn drop(&mut self) {
        // SAFETY: this is the field's last use.
        let rewriter = unsafe { ManuallyDrop::take(&mut self.rewriter) };
        let Some(root) = rewriter.finish() else {
            return;
        };
        // SAFETY: handles borrow us, so none is left. The root is ours, and this is the context's last use.
        unsafe {
            bridge::mlirHsacoErase(root);
            ManuallyDrop::take(&mut self.context).give_back(self.compiler);
        }
    }
}
