//! The passes and the compiler, for melior's types.

use super::{compile::compile_raw, passes::create_raw_pass};
use crate::passes::PassKind;
use melior::{ir::operation::OperationLike, pass::Pass};
use mlir_hsaco_core::{CodeObject, Compiler, Hooks, Options, Result};

const _: () = assert!(
    matches!(
        u32::from_str_radix(env!("LLVM_MAJOR"), 10),
        Ok(mlir_sys::LLVM_VERSION_MAJOR)
    ),
    "melior is for another LLVM than mlir-hsaco. melior 0.28 goes with the feature llvm-23, and \
     0.27 with none"
);

fn pass(kind: PassKind, options: Options, hooks: impl Hooks + 'static) -> Pass {
    let ptr = create_raw_pass(kind, Compiler::with_hooks(options, hooks));
    // SAFETY: it is a new `mlir::Pass`, which is what the C API's handle points to.
    unsafe { Pass::from_raw(mlir_sys::MlirPass { ptr }) }
}

/// The pass `gpu-to-hsaco`, to nest under `gpu.module`. It attaches the code object as an
/// attribute. For no hooks of your own, pass [`DefaultHooks`](mlir_hsaco_core::DefaultHooks).
pub fn gpu_to_hsaco(options: Options, hooks: impl Hooks + 'static) -> Pass {
    pass(PassKind::Attribute, options, hooks)
}

/// The pass `gpu-to-hsaco-binary`, for a `builtin.module`. It replaces each `gpu.module` with a
/// `gpu.binary`.
pub fn gpu_to_hsaco_binary(options: Options, hooks: impl Hooks + 'static) -> Pass {
    pass(PassKind::Binary, options, hooks)
}

/// The pass `gpu-lower-to-hsaco`, for a `builtin.module`. It outlines and lowers the kernels, makes
/// their `gpu.binary`s, and lowers the host code to the LLVM dialect.
pub fn gpu_lower_to_hsaco(options: Options, hooks: impl Hooks + 'static) -> Pass {
    pass(PassKind::Lower, options, hooks)
}

/// Compiles each lowered `gpu.module` at or under `operation`, for each of its chips, in that
/// order. The IR stays as it is, and diagnostics come back as values.
pub fn compile_operation<'c: 'a, 'a>(
    compiler: &Compiler,
    operation: &impl OperationLike<'c, 'a>,
) -> Result<Vec<CodeObject>> {
    // SAFETY: the operation is borrowed for the call, and melior shares neither it nor its context
    // between threads.
    unsafe { compile_raw(compiler, operation.to_raw().ptr) }
}
