//! `MlirHsacoCompiler`.

use crate::{
    error::{Status, status},
    options::{Options, compiler_of},
    result::CompileResult,
    text::{Text, bytes},
};
use hsaco::{CodeObject, Compiler, internal::Request};
use std::mem::MaybeUninit;

/// An `MlirHsacoResult **`.
pub type ResultOut<'a> = &'a mut MaybeUninit<Option<Box<CompileResult>>>;

/// Gives C the result, or else NULL and the error.
pub fn deliver(out: ResultOut, compile: impl FnOnce() -> Objects) -> Status {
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

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoCompilerCreate(options: Option<&Options>) -> Box<Compiler> {
    Box::new(compiler_of(options))
}

/// Each function takes a compiler, a name, the source and its size, and a place for the result.
macro_rules! compile_functions {
    ($($function:ident = $compile:expr;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $function(
            compiler: &Compiler,
            name: Text,
            data: *const u8,
            size: usize,
            result: ResultOut,
        ) -> Status {
            // SAFETY: C passes the source as its address and its size, and keeps it for the call.
            let source = unsafe { bytes(data, size) };
            deliver(result, || $compile(compiler, &name.owned(), source))
        }
    )*};
}

compile_functions! {
    mlirHsacoCompile = compile_any;
    mlirHsacoCompileMlir = hsaco::compile_mlir;
    mlirHsacoCompileLlvm = compile_llvm;
    mlirHsacoCompileIsa = compile_isa;
}

type Objects = hsaco::Result<Vec<CodeObject>>;

fn compile_any(compiler: &Compiler, name: &str, source: &[u8]) -> Objects {
    Ok(Request::default().compile(compiler, name, source)?.objects)
}

fn compile_llvm(compiler: &Compiler, name: &str, source: &[u8]) -> Objects {
    Ok(vec![compiler.compile_llvm(name, source)?])
}

fn compile_isa(compiler: &Compiler, name: &str, source: &[u8]) -> Objects {
    Ok(vec![compiler.compile_isa(name, source)?])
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
