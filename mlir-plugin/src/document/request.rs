//! The steps from a document's bytes to its code objects.

use super::limits::check_limits;
use crate::{
    compile::{CompiledModule, Program, SourceText, name_arguments},
    embed, lowering,
    mlir::{Document, Located, Rewriter, with_next_context},
};
use mlir_hsaco_core::{CodeObject, Compiler, Diagnostic, Error, Options, Result, internal::Guard};
use std::sync::atomic::{AtomicUsize, Ordering};

/// How to put the code objects back in the MLIR.
#[derive(Clone, Copy)]
pub enum Embedding {
    /// As `gpu-to-hsaco` does.
    Attribute,
    /// As `gpu-to-hsaco-binary` does.
    Binary,
}

/// What to make of a document besides its code objects.
#[derive(Default)]
pub struct Request<'a> {
    /// Whether the input may have operations of dialects that MLIR does not know.
    pub allows_unregistered_dialects: bool,
    /// The MLIR text, with the code objects in it.
    pub embedding: Option<Embedding>,
    /// Gets the number of objects that are done, and of all.
    pub progress: Option<&'a (dyn Fn(usize, usize) + Sync)>,
}

/// What was made.
pub struct Compiled {
    /// Module by module, and for each chip by chip.
    pub objects: Vec<CodeObject>,
    /// If an embedding was asked for.
    pub mlir: Option<String>,
}

impl Request<'_> {
    /// Does what `compile_mlir` does, and more.
    pub fn compile(&self, compiler: &Compiler, name: &str, bytes: &[u8]) -> Result<Compiled> {
        compiler.while_warming_up(bytes, || self.read_and_compile(compiler, name, bytes))
    }

    fn read_and_compile(&self, compiler: &Compiler, name: &str, bytes: &[u8]) -> Result<Compiled> {
        let options = compiler.options();
        let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
        let (mut document, warnings) = self.read_and_outline(name, bytes, options.guard())?;
        let text = SourceText::of_document(name, bytes);
        let names = name_arguments(document.rewriter().root(), options, text);
        if let Some(Embedding::Binary) = self.embedding {
            lowering::adapt_launches(document.rewriter_mut(), options).map_err(to_error)?;
        }
        let rewriter = document.rewriter();
        let program = Program::plan_with_names(compiler, rewriter.root(), names);
        let tasks = program.lower(compiler, rewriter).map_err(to_error)?;

        // Only now, so that the guard has covered all of the parsing and the lowering.
        document.enable_threads();
        let done = AtomicUsize::new(0);
        let on_done =
            || self.report_progress(done.fetch_add(1, Ordering::Relaxed) + 1, tasks.len());
        let mut objects =
            with_next_context(|| program.collect(program.run(compiler, &tasks, on_done)))?;
        objects[0].warnings_mut().splice(..0, warnings);

        let mut mlir = None;
        if let Some(embedding) = self.embedding {
            let modules = program.by_module(&tasks, &objects);
            embed_objects(embedding, rewriter, &modules, options)?;
            mlir = Some(rewriter.root().to_text());
        }
        Ok(Compiled { objects, mlir })
    }

    /// Tells whoever asked how many of the objects are done.
    pub fn report_progress(&self, done: usize, total: usize) {
        if let Some(progress) = self.progress {
            progress(done, total);
        }
    }

    /// A document in which each kernel is in a `gpu.module`, and the warnings about that.
    fn read_and_outline(
        &self,
        name: &str,
        bytes: &[u8],
        guard: Guard,
    ) -> Result<(Document, Vec<Diagnostic>)> {
        check_limits(name, bytes)?;
        let mut document = Document::parse(name, bytes, self.allows_unregistered_dialects, guard)?;
        let diagnostics = lowering::outline_launches(document.rewriter_mut(), guard);
        let warnings = Error::check(diagnostics.iter().map(Located::detach).collect())?;
        if document.rewriter().root().gpu_modules().is_empty() {
            let message = format!("'{name}' has no gpu.module, and no gpu.launch to make one of");
            return Err(message.into());
        }
        Ok((document, warnings))
    }
}

fn embed_objects<'c>(
    embedding: Embedding,
    rewriter: &'c Rewriter,
    modules: &[CompiledModule<'_, 'c>],
    options: &Options,
) -> Result<()> {
    match embedding {
        Embedding::Attribute => {
            let name = options.gpu_binary_annotation();
            for module in modules {
                embed::attribute::check_plan(module.plan)?;
                embed::attribute::attach(rewriter, module.plan.module, &name, &module.objects[0]);
            }
            Ok(())
        }
        Embedding::Binary => {
            embed::binary::replace(rewriter, modules, options.bundle()).map_err(to_error)
        }
    }
}

fn to_error(diagnostics: Vec<Located>) -> Error {
    Located::to_error(&diagnostics).expect("one of them is an error")
}
