//! `gpu-lower-to-hsaco`, which takes a whole program to the LLVM dialect and `gpu.binary`s.

use super::binary::compile_and_replace;
use crate::{
    compile::{NamesByModule, Program, SourceText, name_arguments},
    lowering,
    mlir::{Draft, Located, Rewriter},
};
use mlir_hsaco_core::Compiler;

/// `emit` reports diagnostics, and says whether none of them is an error. So does this.
pub fn run(compiler: &Compiler, original: &mut Rewriter, emit: fn(&[Located]) -> bool) -> bool {
    let (options, mut draft) = (compiler.options(), Draft::of(original));
    if !emit(&lowering::outline_launches(
        draft.rewriter(),
        options.guard(),
    )) {
        return false;
    }
    let names = name_arguments(
        draft.rewriter().root(),
        options,
        SourceText::of_pass(options),
    );
    let adapted = lowering::adapt_launches(draft.rewriter(), options);
    let succeeded = emit(&adapted.err().unwrap_or_default())
        && emit(&compile_kernels(compiler, draft.rewriter(), names))
        && emit(&lowering::lower_host(draft.rewriter(), options));
    if succeeded {
        draft.commit();
    }
    succeeded
}

fn compile_kernels<'c>(
    compiler: &Compiler,
    rewriter: &'c Rewriter,
    names: NamesByModule,
) -> Vec<Located<'c>> {
    let program = Program::plan_with_names(compiler, rewriter.root(), names);
    match program.lower(compiler, rewriter) {
        Ok(tasks) => compile_and_replace(compiler, rewriter, &program, &tasks),
        Err(errors) => [&program.diagnostics[..], &errors].concat(),
    }
}
