//! What each pass asks of the driver. Each emits its diagnostics, and returns whether it succeeded.

use super::report_once::OnceReporter;
use crate::{
    compile::ArgumentSources,
    driver::{Embedding, Program},
    fitting::{OwnKernels, fit_launches},
    lowering,
    mistakes::{find_mistakes, find_unmapped_loop},
    mlir::{Draft, Located, Rewriter},
};
use mlir_hsaco_core::{Compiler, Diagnostic, Severity};
use std::mem;

/// `gpu-to-hsaco`, which attaches the code object to its module.
pub fn attribute(compiler: &Compiler, rewriter: &Rewriter, reporter: &OnceReporter) -> bool {
    let root = rewriter.root();
    let names = ArgumentSources::in_pass(root, compiler.options());
    let mut program = Program::plan(compiler, root, names, Some(Embedding::Attribute));
    let Some(plan) = program.plans.first_mut() else {
        let message = "this module's targets are other vendors', so it is left as it is";
        return emit(&[root.location().diagnose(Diagnostic::warning(message))]);
    };
    // Other modules meet these too, in other runs of the pass.
    let about_options = mem::take(&mut plan.diagnostics);
    emit(&reporter.diagnostics_for(&about_options, plan.module));
    let is_refused = about_options
        .iter()
        .any(|it| it.severity() == Severity::Error);
    compile_and_embed(&program, rewriter, is_refused)
}

/// `gpu-to-hsaco-binary`, which replaces each `gpu.module` with a `gpu.binary`.
pub fn binary(compiler: &Compiler, rewriter: &Rewriter) -> bool {
    let names = ArgumentSources::in_pass(rewriter.root(), compiler.options());
    let program = Program::plan(compiler, rewriter.root(), names, Some(Embedding::Binary));
    compile_and_embed(&program, rewriter, false)
}

/// `gpu-lower-to-hsaco`, which takes a whole program to the LLVM dialect and `gpu.binary`s.
pub fn lower(compiler: &Compiler, original: &mut Rewriter) -> bool {
    let (options, mut draft) = (compiler.options(), Draft::of(original));
    let own_kernels = OwnKernels::of(draft.rewriter(), options);
    if !emit(&lowering::outline_launches(
        draft.rewriter(),
        options.guard(),
    )) {
        return false;
    }
    emit(find_unmapped_loop(draft.rewriter(), options).as_slice());
    emit(&find_mistakes(draft.rewriter(), options));
    let mut names = ArgumentSources::in_pass(draft.rewriter().root(), options);
    fit_launches(draft.rewriter(), &own_kernels, &mut names, options);
    let is_refused = !emit(&lowering::adapt_launches(draft.rewriter(), options));

    let rewriter = &*draft.rewriter();
    let mut program = Program::plan(compiler, rewriter.root(), names, Some(Embedding::Binary));
    program.allow_lowering();
    let succeeded = compile_and_embed(&program, rewriter, is_refused)
        && emit(&lowering::lower_host(draft.rewriter(), options));
    if succeeded {
        draft.commit();
    }
    succeeded
}

/// A program that is refused already is compiled too, so that all of its errors show at once.
fn compile_and_embed<'c>(
    program: &Program<'_, 'c>,
    rewriter: &'c Rewriter,
    is_refused: bool,
) -> bool {
    let mut outcomes = program.compile(None);
    outcomes.has_failed |= is_refused;
    program.embed(rewriter, &mut outcomes);
    emit(&outcomes.diagnostics);
    !outcomes.has_failed
}

/// Returns whether none of them is an error.
pub fn emit(diagnostics: &[Located]) -> bool {
    diagnostics.iter().for_each(Located::emit);
    !diagnostics.iter().any(Located::is_error)
}
