//! `gpu-to-hsaco-binary`, which replaces each `gpu.module` with a `gpu.binary`.

use crate::{
    compile::{Program, Task},
    embed,
    mlir::{Located, Rewriter},
};
use mlir_hsaco_core::Compiler;

/// How far back to look for the same diagnostic, so that very many do not take quadratic time.
const RECENT_DIAGNOSTICS: usize = 64;

pub fn run<'c>(compiler: &Compiler, rewriter: &'c Rewriter) -> Vec<Located<'c>> {
    let program = Program::plan(compiler, rewriter.root());
    compile_and_replace(compiler, rewriter, &program, &program.tasks())
}

/// Changes nothing if any of the diagnostics is an error.
pub fn compile_and_replace<'c>(
    compiler: &Compiler,
    rewriter: &'c Rewriter,
    program: &Program<'c>,
    tasks: &[Task<'_, 'c>],
) -> Vec<Located<'c>> {
    let mut diagnostics = program.diagnostics.clone();
    let mut objects = Vec::new();
    for mut outcome in program.run(compiler, tasks, || {}) {
        // A fault of the module is the same for each of its chips.
        let recent = &diagnostics[diagnostics.len().saturating_sub(RECENT_DIAGNOSTICS)..];
        outcome.diagnostics.retain(|new| !recent.contains(new));
        diagnostics.extend(outcome.diagnostics);
        objects.extend(outcome.object);
    }
    if diagnostics.iter().any(Located::is_error) {
        return diagnostics;
    }

    let modules = program.by_module(tasks, &objects);
    if let Err(errors) = embed::binary::replace(rewriter, &modules, compiler.options().bundle()) {
        diagnostics.extend(errors);
    }
    diagnostics
}
