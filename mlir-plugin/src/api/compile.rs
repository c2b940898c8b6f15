//! Compiling without a pass manager.

use crate::{compile::Program, document::Request, mlir::Operation};
use mlir_hsaco_core::{
    CodeObject, Compiler, Result,
    internal::{catch_panic, without_fork},
};
use std::ffi::c_void;

/// Compiles each `gpu.module` in MLIR text or bytecode, for each of its chips, in that order.
///
/// `gpu.launch` regions are outlined and `gpu.func` kernels are lowered first, as
/// `gpu-lower-to-hsaco` does. `name` is the file name for locations.
pub fn compile_mlir(compiler: &Compiler, name: &str, bytes: &[u8]) -> Result<Vec<CodeObject>> {
    let compile = || Ok(Request::default().compile(compiler, name, bytes)?.objects);
    without_fork(|| catch_panic(compile))
}

/// Compiles each `gpu.module` at or under an operation, for each of its chips.
///
/// # Safety
/// `operation` is null, or an `mlir::Operation` that nothing changes during the call. No other
/// thread uses its context, unless that has the translations to LLVM IR already.
pub unsafe fn compile_raw(compiler: &Compiler, operation: *mut c_void) -> Result<Vec<CodeObject>> {
    // SAFETY: the caller's promise about the operation.
    let root = unsafe { Operation::from_raw(operation) }.ok_or("the operation is null")?;
    root.check_copy()?;
    // SAFETY: the caller's promise about the context.
    unsafe { root.context().load_translations() };
    let program = Program::plan(compiler, root);
    program.collect(program.run(compiler, &program.tasks(), || {}))
}
