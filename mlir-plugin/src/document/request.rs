//! The steps from a document's bytes to its code objects.

use super::limits::check_limits;
use crate::{
    compile::{CompiledModule, Program, Task},
    embed, lowering,
    mlir::{Document, Located, Rewriter},
};
use mlir_hsaco_core::{CodeObject, Compiler, Error, Options, Result, internal::Guard};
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
    /// The IR and the ISA.
    pub wants_listings: bool,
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
        let guard = compiler.options().guard();
        let document = read_and_outline(name, bytes, guard)?;
        let rewriter = document.rewriter();
        let program = Program::plan(compiler, rewriter.root());
        let tasks = self.lower(rewriter, &program, guard).map_err(to_error)?;

        // Only now, so that the guard has covered all of the parsing and the lowering.
        document.enable_threads();
        let done = AtomicUsize::new(0);
        let on_done =
            || self.report_progress(done.fetch_add(1, Ordering::Relaxed) + 1, tasks.len());
        let objects = program.collect(program.run(compiler, &tasks, on_done))?;

        let mut mlir = None;
        if let Some(embedding) = self.embedding {
            let modules = program.by_module(&tasks, &objects);
            embed_objects(embedding, rewriter, &modules, compiler.options())?;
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

    /// The program's tasks, each with a lowered module.
    fn lower<'a, 'c>(
        &self,
        rewriter: &'c Rewriter,
        program: &'a Program<'c>,
        guard: Guard,
    ) -> Result<Vec<Task<'a, 'c>>, Vec<Located<'c>>> {
        let mut tasks = Vec::new();
        for plan in &program.plans {
            let needs_lowering = !lowering::is_lowered(plan.module);
            let has_several_chips = plan.configurations().count() > 1;
            for configuration in plan.configurations() {
                let mut task = Task::new(plan, configuration);
                task.wants_listings = self.wants_listings;
                if needs_lowering {
                    // Lowering depends on the chip, so each gets a copy.
                    if has_several_chips {
                        task.module = rewriter.copy(plan.module);
                    }
                    lowering::lower(rewriter, task.module, configuration, guard)?;
                }
                tasks.push(task);
            }
        }
        Ok(tasks)
    }
}

/// A document in which each kernel is in a `gpu.module`.
fn read_and_outline(name: &str, bytes: &[u8], guard: Guard) -> Result<Document> {
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    check_limits(name, bytes)?;
    let mut document = Document::parse(name, bytes, guard)?;
    lowering::outline_launches(document.rewriter_mut(), guard).map_err(to_error)?;
    if document.rewriter().root().gpu_modules().is_empty() {
        let message = format!("'{name}' has no gpu.module, and no gpu.launch to make one of");
        return Err(message.into());
    }
    Ok(document)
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
