//! The steps for the `gpu.module`s under an operation: plan, compile and embed.

use super::run::{Outcomes, Progress, Step, run};
use crate::{
    compile::{ArgumentSources, CompiledModule, Outcome, Plan, PlannedObject, compile_object},
    embed, lowering,
    mlir::{Context, KernelTable, Launch, Located, Operation, Rewriter},
};
use mlir_hsaco_core::{
    CodeObject, Compiler, Diagnostic,
    internal::{catch_panic, enter},
};
use std::{
    collections::{HashMap, HashSet},
    sync::OnceLock,
};

/// How to put the code objects back in the MLIR.
#[derive(Clone, Copy, PartialEq)]
pub enum Embedding {
    /// As `gpu-to-hsaco` does.
    Attribute,
    /// As `gpu-to-hsaco-binary` does.
    Binary,
}

pub struct Program<'a, 'c> {
    compiler: &'a Compiler,
    context: Context<'c>,
    embedding: Option<Embedding>,
    /// Without the modules that are for other vendors alone.
    pub plans: Vec<Plan<'c>>,
    /// For each plan and each of its chips, if they are to be `gpu.binary`s.
    tables: Vec<Vec<OnceLock<KernelTable<'c>>>>,
}

impl<'a, 'c> Program<'a, 'c> {
    /// For a caller that is to return code objects.
    pub const NOTHING_TO_COMPILE: &'static str = "there is no gpu.module for an AMD GPU to compile";

    pub fn plan(
        compiler: &'a Compiler,
        root: Operation<'c>,
        mut arguments: ArgumentSources,
        embedding: Option<Embedding>,
    ) -> Self {
        let mut launches: HashMap<_, Vec<_>> = HashMap::new();
        for launch in Launch::all_under(root) {
            launches.entry(launch.module).or_default().push(launch);
        }
        let (mut plans, mut tables, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for module in root.gpu_modules() {
            let Some(mut plan) = Plan::new(compiler, module) else {
                continue;
            };
            if embedding == Some(Embedding::Attribute)
                && let Some(fault) = embed::attribute::fault_of(&plan)
            {
                plan.diagnostics.push(Diagnostic::error(fault));
                plan.objects.clear();
            }
            // What is wrong with the options is said at the first module that meets it.
            plan.diagnostics.retain(|it| seen.insert(it.clone()));
            plan.launches = launches.remove(&module).unwrap_or_default();
            plan.argument_names = arguments.take_names(module);
            tables.push(plan.configurations().map(|_| OnceLock::new()).collect());
            plans.push(plan);
        }
        Self {
            compiler,
            context: root.context(),
            embedding,
            plans,
            tables,
        }
    }

    /// Has the modules that are not lowered yet lowered, where they would otherwise be errors.
    pub fn allow_lowering(&mut self) {
        for plan in &mut self.plans {
            plan.needs_lowering = !lowering::is_lowered(plan.module);
        }
    }

    /// Whether one thread may lower while another works.
    pub fn lowers_side_by_side(&self) -> bool {
        let objects = self.plans.iter().flat_map(Plan::configurations);
        objects.count() > 1 && self.plans.iter().any(|plan| plan.needs_lowering)
    }

    /// Lowers and compiles on the context's threads.
    pub fn compile(&self, progress: Progress) -> Outcomes<Located<'c>> {
        let (mut steps, mut counts) = (Vec::new(), HashMap::new());
        for (plan, tables) in self.plans.iter().zip(&self.tables) {
            let location = plan.module.location();
            steps.push(Step::Report(location.diagnose_all(&plan.diagnostics)));
            for (configuration, table) in plan.configurations().zip(tables) {
                let table = (self.embedding == Some(Embedding::Binary)).then_some(table);
                let count = counts.entry((plan.module.name(), configuration.chip()));
                let ordinal = *count.and_modify(|it| *it += 1).or_insert(1);
                steps.push(Step::Compile(Box::new(move || {
                    let compile = || {
                        Ok(compile_object(
                            self.compiler,
                            plan,
                            configuration,
                            table,
                            ordinal,
                        ))
                    };
                    catch_panic(compile).unwrap_or_else(|panic| {
                        Outcome::failure(location.diagnose_all(panic.diagnostics()))
                    })
                })));
            }
        }
        let threads = |count, task: &(dyn Fn(usize) + Sync)| {
            self.context
                .parallel_for(count, self.compiler.interrupt(), task)
        };
        run(steps, &threads, progress)
    }

    /// Puts the objects in the IR, if that was asked for and nothing has failed.
    pub fn embed(&self, rewriter: &'c Rewriter, outcomes: &mut Outcomes<Located<'c>>) {
        let Some(embedding) = self.embedding.filter(|_| !outcomes.has_failed) else {
            return;
        };
        if let Err(errors) = self.try_to_embed(rewriter, embedding, &outcomes.objects) {
            outcomes.diagnostics.extend(errors);
            outcomes.has_failed = true;
        }
    }

    fn try_to_embed(
        &self,
        rewriter: &'c Rewriter,
        embedding: Embedding,
        objects: &[CodeObject],
    ) -> Result<(), Vec<Located<'c>>> {
        let (modules, options) = (self.by_module(objects), self.compiler.options());
        // So far only copies are lowered. These modules stay in the output, or go to another vendor.
        for plan in &self.plans {
            let is_foreign = |it: &PlannedObject| matches!(it, PlannedObject::Foreign(_));
            if (embedding == Embedding::Attribute || plan.objects.iter().any(is_foreign))
                && let Some(configuration) = plan.configurations().next()
                && let Some(recipe) = plan.lowering_recipe(configuration)
            {
                let editor = rewriter.edit_module(plan.module, options.guard());
                enter(|| lowering::lower(editor, &recipe))?;
            }
        }
        if embedding == Embedding::Binary {
            return embed::binary::replace(rewriter, &modules, options.bundle());
        }
        for module in modules {
            embed::attribute::attach(rewriter, &module, &options.gpu_binary_annotation());
        }
        Ok(())
    }

    fn by_module<'s>(&'s self, mut objects: &'s [CodeObject]) -> Vec<CompiledModule<'s, 'c>> {
        let mut modules = Vec::new();
        for (plan, tables) in self.plans.iter().zip(&self.tables) {
            let (own, rest) = objects.split_at(tables.len());
            objects = rest;
            if !own.is_empty() {
                modules.push(CompiledModule {
                    plan,
                    objects: own,
                    tables: tables.iter().filter_map(OnceLock::get).copied().collect(),
                });
            }
        }
        modules
    }
}
