//! `MlirHsacoCompiler`.

use crate::{
    error::{Status, status},
    handles::MlirOperation,
    options::{Options, compiler_of},
    result::CompileResult,
    text::Text,
};
use hsaco::{CodeObject, Compiler};
use std::{mem::MaybeUninit, slice};

/// An `MlirHsacoResult **`.
type ResultOut<'a> = &'a mut MaybeUninit<Option<Box<CompileResult>>>;

/// Gives C the result, or else NULL and the error.
fn deliver(out: ResultOut, compile: impl FnOnce() -> hsaco::Result<Vec<CodeObject>>) -> Status {
    let out = out.write(None);
    status(|| {
        *out = Some(Box::new(CompileResult::new(compile()?)));
        Ok(())
    })
}

fn write_unless_null<T>(out: Option<&mut MaybeUninit<T>>, value: T) {
    if let Some(out) = out {
        out.write(value);
    }
}

/// # Safety
/// `data` points to `size` bytes, unless it is NULL.
unsafe fn bytes<'a>(data: *const u8, size: usize) -> &'a [u8] {
    if data.is_null() {
        &[]
    } else {
        // SAFETY: the caller's promise.
        unsafe { slice::from_raw_parts(data, size) }
    }
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoCompilerCreate(options: Option<&Options>) -> Box<Compiler> {
    Box::new(compiler_of(options))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn mlirHsacoCompileMlir(
    compiler: &Compiler,
    name: Text,
    data: *const u8,
    size: usize,
    result: ResultOut,
) -> Status {
    // SAFETY: C passes the source as its address and its size, and keeps it for the call.
    let source = unsafe { bytes(data, size) };
    deliver(result, || {
        hsaco::compile_mlir(compiler, &name.owned(), source)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn mlirHsacoCompileLlvm(
    compiler: &Compiler,
    name: Text,
    data: *const u8,
    size: usize,
    result: ResultOut,
) -> Status {
    // SAFETY: C passes the source as its address and its size, and keeps it for the call.
    let source = unsafe { bytes(data, size) };
    deliver(result, || {
        Ok(vec![compiler.compile_llvm(&name.owned(), source)?])
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn mlirHsacoCompileOperation(
    compiler: &Compiler,
    operation: MlirOperation,
    result: ResultOut,
) -> Status {
    // SAFETY: an `MlirOperation` is null or points to an operation, which MLIR's C API lets no one
    // change while another call reads it.
    let compile = || unsafe { hsaco::internal::compile_raw(compiler, operation.ptr) };
    deliver(result, compile)
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoCompilerStatistics(
    compiler: &Compiler,
    hits: Option<&mut MaybeUninit<usize>>,
    misses: Option<&mut MaybeUninit<usize>>,
    seconds_saved: Option<&mut MaybeUninit<f64>>,
) {
    let statistics = compiler.cache_statistics();
    let all_hits = statistics.memory_hits + statistics.disk_hits;
    write_unless_null(hits, all_hits as usize);
    write_unless_null(misses, statistics.misses as usize);
    write_unless_null(seconds_saved, statistics.time_saved.as_secs_f64());
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoCompilerDestroy(_: Option<Box<Compiler>>) {}
