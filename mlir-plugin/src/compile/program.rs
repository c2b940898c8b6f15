//! Compiling all of the `gpu.module`s under an operation at once.

use super::{
    arguments::{NamesByModule, name_arguments},
    plan::Plan,
    source_text::SourceText,
    task::{Outcome, Task},
};
use crate::{
    lowering,
    mlir::{Context, GpuModule, Launch, Located, Operation, Rewriter},
};
use mlir_hsaco_core::{CodeObject, Compiler, Diagnostic, Error, Result, internal::catch_panic};
use std::{
    collections::{HashMap, HashSet},
    mem,
};

/// The objects that each module is to get.
pub struct Program<'c> {
    context: Context<'c>,
    /// Without the modules that are for other vendors alone, or whose options are wrong.
    pub plans: Vec<Plan<'c>>,
    /// Those about the options, each at the first module that met it.
    pub diagnostics: Vec<Located<'c>>,
}

/// A module with the code objects of its plan.
pub struct CompiledModule<'a, 'c> {
    pub plan: &'a Plan<'c>,
    /// What the first object was made from: the planned module, or a lowered copy of it.
    pub lowered: GpuModule<'c>,
    pub objects: &'a [CodeObject],
}

impl<'c> Program<'c> {
    /// For modules that are lowered already.
    pub fn plan(compiler: &Compiler, root: Operation<'c>) -> Self {
        let options = compiler.options();
        let names = name_arguments(root, options, SourceText::of_pass(options));
        Self::plan_with_names(compiler, root, names)
    }

    pub fn plan_with_names(
        compiler: &Compiler,
        root: Operation<'c>,
        mut names: NamesByModule,
    ) -> Self {
        let mut program = Self {
            context: root.context(),
            plans: Vec::new(),
            diagnostics: Vec::new(),
        };
        let mut launches: HashMap<_, Vec<_>> = HashMap::new();
        for launch in Launch::all_under(root) {
            launches.entry(launch.module).or_default().push(launch);
        }
        for module in root.gpu_modules() {
            match Plan::new(compiler, module) {
                Ok(Some(mut plan)) => {
                    plan.launches = launches.remove(&module).unwrap_or_default();
                    plan.argument_names = names.remove(&module.name()).unwrap_or_default();
                    program.report_once(module, &plan.warnings(compiler.options()));
                    program.plans.push(plan);
                }
                Ok(None) => {}
                Err(error) => program.report_once(module, error.diagnostics()),
            }
        }
        program
    }

    fn report_once(&mut self, module: GpuModule<'c>, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            let is_same = |earlier: &Located| earlier.diagnostic == *diagnostic;
            if !self.diagnostics.iter().any(is_same) {
                self.diagnostics
                    .push(module.location().diagnose(diagnostic.clone()));
            }
        }
    }

    /// Module by module, and for each chip by chip.
    pub fn tasks(&self) -> Vec<Task<'_, 'c>> {
        let mut tasks = Vec::new();
        for plan in &self.plans {
            for configuration in plan.configurations() {
                tasks.push(Task::new(plan, configuration));
            }
        }
        tasks
    }

    /// The same tasks, each with a lowered module. After a failure, a module may be half lowered.
    pub fn lower(
        &self,
        compiler: &Compiler,
        rewriter: &'c Rewriter,
    ) -> Result<Vec<Task<'_, 'c>>, Vec<Located<'c>>> {
        let (mut tasks, mut errors) = (Vec::new(), Vec::new());
        for plan in &self.plans {
            if let Err(error) = compiler.interrupt().check() {
                return Err(plan.module.location().diagnose_all(error.diagnostics()));
            }
            match lowered_tasks(rewriter, plan) {
                Ok(own) => tasks.extend(own),
                Err(own) => errors.extend(own),
            }
            if rewriter.is_poisoned() {
                break;
            }
        }
        if errors.is_empty() {
            Ok(tasks)
        } else {
            Err(errors)
        }
    }

    /// Runs the tasks on the context's threads, and calls `on_done` there after each.
    pub fn run(
        &self,
        compiler: &Compiler,
        tasks: &[Task<'_, 'c>],
        on_done: impl Fn() + Sync,
    ) -> Vec<Outcome<'c>> {
        self.context
            .parallel_map(tasks, compiler.interrupt(), |task| {
                let outcome = catch_panic(|| Ok(task.run(compiler))).unwrap_or_else(|panic| {
                    let message = panic.diagnostics()[0].message();
                    Outcome::failure(vec![task.module.location().error(message)])
                });
                on_done();
                outcome
            })
    }

    /// Turns outcomes into values: the code objects with their warnings, or all diagnostics.
    pub fn collect(&self, outcomes: Vec<Outcome>) -> Result<Vec<CodeObject>> {
        let mut all: Vec<_> = self.diagnostics.iter().map(Located::detach).collect();
        // These go with the first object.
        let mut about_options = all.clone();
        let mut objects = Vec::new();
        let mut seen: HashSet<_> = all.iter().cloned().collect();
        for outcome in outcomes {
            let own: Vec<_> = outcome.diagnostics.iter().map(Located::detach).collect();
            // A fault of the module is the same for each of its chips.
            all.extend(own.iter().filter(|it| !seen.contains(it)).cloned());
            seen.extend(own.iter().cloned());
            if let Some(mut object) = outcome.object {
                *object.warnings_mut() = [mem::take(&mut about_options), own].concat();
                objects.push(object);
            }
        }
        Error::check(all)?;
        if objects.is_empty() {
            return Err("there is no gpu.module for an AMD GPU to compile".into());
        }
        Ok(objects)
    }

    /// Gives each module its objects. There is one for each of the [`tasks`](Self::tasks).
    pub fn by_module<'a>(
        &'a self,
        tasks: &[Task<'_, 'c>],
        objects: &'a [CodeObject],
    ) -> Vec<CompiledModule<'a, 'c>> {
        let mut modules = Vec::new();
        let mut start = 0;
        for plan in &self.plans {
            let end = start + plan.configurations().count();
            modules.push(CompiledModule {
                plan,
                lowered: tasks[start].module,
                objects: &objects[start..end],
            });
            start = end;
        }
        modules
    }
}

fn lowered_tasks<'a, 'c>(
    rewriter: &'c Rewriter,
    plan: &'a Plan<'c>,
) -> Result<Vec<Task<'a, 'c>>, Vec<Located<'c>>> {
    let needs_lowering = !lowering::is_lowered(plan.module);
    let has_several_chips = plan.configurations().count() > 1;
    let mut tasks = Vec::new();
    for configuration in plan.configurations() {
        let mut task = Task::new(plan, configuration);
        if needs_lowering {
            // Lowering depends on the chip, so each gets a copy.
            if has_several_chips {
                task.module = rewriter.copy(plan.module);
            }
            let facts = lowering::ProgramFacts {
                index_bits: plan.module.operation().index_bits(),
                has_launches: !plan.launches.is_empty(),
            };
            lowering::lower(rewriter, task.module, facts, configuration)?;
        }
        tasks.push(task);
    }
    Ok(tasks)
}
