//! The steps for the `gpu.module`s under an operation: plan, lower, compile and embed.

use super::run::{Outcomes, Progress, Step, run};
use crate::{
    compile::{ArgumentSources, CompiledModule, Outcome, Plan, compile_object},
    embed, lowering,
    mlir::{Context, GpuModule, Launch, Located, Operation, Rewriter},
};
use mlir_hsaco_core::{CodeObject, Compiler, Diagnostic, internal::catch_panic};
use std::collections::{HashMap, HashSet};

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
    /// For each plan and each of its chips: what to compile, or why lowering failed.
    sources: Vec<Vec<Result<GpuModule<'c>, Vec<Located<'c>>>>>,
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
        let (mut plans, mut sources, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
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
            sources.push(plan.configurations().map(|_| Ok(module)).collect());
            plans.push(plan);
        }
        Self {
            compiler,
            context: root.context(),
            embedding,
            plans,
            sources,
        }
    }

    /// Lowers the modules that need it. One that fails may be left half lowered.
    pub fn lower(&mut self, rewriter: &'c Rewriter) {
        for (plan, sources) in self.plans.iter().zip(&mut self.sources) {
            if rewriter.is_poisoned() || lowering::is_lowered(plan.module) {
                continue;
            }
            let facts = || lowering::ProgramFacts {
                index_bits: plan.module.operation().index_bits(),
                has_launches: !plan.launches.is_empty(),
            };
            let has_several_chips = sources.len() > 1;
            for (configuration, source) in plan.configurations().zip(sources) {
                if let Err(error) = self.compiler.interrupt().check() {
                    *source = Err(plan.module.location().diagnose_all(error.diagnostics()));
                } else if !rewriter.is_poisoned() {
                    // Lowering depends on the chip, so each gets a copy.
                    let mut module = plan.module;
                    if has_several_chips {
                        module = rewriter.copy(module);
                    }
                    let outcome = lowering::lower(rewriter, module, facts(), configuration);
                    *source = outcome.map(|()| module);
                }
            }
        }
        // After a crash in one of MLIR's passes, none of the IR can be trusted.
        if rewriter.is_poisoned() {
            for sources in &mut self.sources {
                sources.retain(Result::is_err);
            }
        }
    }

    /// Compiles on the context's threads.
    pub fn compile(&self, progress: Progress) -> Outcomes<Located<'c>> {
        let mut steps = Vec::new();
        for (plan, sources) in self.plans.iter().zip(&self.sources) {
            let location = plan.module.location();
            steps.push(Step::Report(location.diagnose_all(&plan.diagnostics)));
            for (configuration, source) in plan.configurations().zip(sources) {
                steps.push(match source {
                    Ok(module) => Step::Compile(Box::new(|| {
                        let compile =
                            || Ok(compile_object(self.compiler, plan, *module, configuration));
                        catch_panic(compile).unwrap_or_else(|panic| {
                            Outcome::failure(
                                plan.module.location().diagnose_all(panic.diagnostics()),
                            )
                        })
                    })),
                    Err(errors) => Step::Report(errors.clone()),
                });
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
        let (modules, options) = (self.by_module(&outcomes.objects), self.compiler.options());
        if embedding == Embedding::Attribute {
            for module in modules {
                embed::attribute::attach(rewriter, &module, &options.gpu_binary_annotation());
            }
        } else if let Err(errors) = embed::binary::replace(rewriter, &modules, options.bundle()) {
            outcomes.diagnostics.extend(errors);
            outcomes.has_failed = true;
        }
    }

    fn by_module<'s>(&'s self, mut objects: &'s [CodeObject]) -> Vec<CompiledModule<'s, 'c>> {
        let mut modules = Vec::new();
        for (plan, sources) in self.plans.iter().zip(&self.sources) {
            let (own, rest) = objects.split_at(sources.len());
            objects = rest;
            if let Some(&Ok(lowered)) = sources.first() {
                modules.push(CompiledModule {
                    plan,
                    lowered,
                    objects: own,
                });
            }
        }
        modules
    }
}
