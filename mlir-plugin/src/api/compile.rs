//! Compiling without a pass manager.

use crate::{
    compile::ArgumentSources,
    document::{Language, Request},
    driver::Program,
    mlir::{Located, Operation},
};
use mlir_hsaco_core::{CodeObject, Compiler, Error, Result};
use std::ffi::c_void;

/// Compiles each `gpu.module` in MLIR text or bytecode, for each of its chips, in that order.
///
/// `gpu.launch` regions are outlined and `gpu.func` kernels are lowered first, as
/// `gpu-lower-to-hsaco` does. `name` is the file name for locations.
pub fn compile_mlir(compiler: &Compiler, name: &str, bytes: &[u8]) -> Result<Vec<CodeObject>> {
    let request = Request {
        language: Some(Language::Mlir),
        ..Request::default()
    };
    Ok(request.compile(compiler, name, bytes)?.objects)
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
    let compiler = &compiler.for_run();
    let names = ArgumentSources::in_pass(root, compiler.options());
    let outcomes = Program::plan(compiler, root, names, None).compile(None);
    Error::check(outcomes.diagnostics.iter().map(Located::detach).collect())?;
    if outcomes.objects.is_empty() {
        return Err(Program::NOTHING_TO_COMPILE.into());
    }
    Ok(outcomes.objects)
}
