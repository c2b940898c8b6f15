//! Compiling all of the `gpu.module`s under an operation at once.

use super::{
    plan::Plan,
    task::{Outcome, Task},
};
use crate::mlir::{Context, GpuModule, Launch, Located, Operation};
use mlir_hsaco_core::{CodeObject, Compiler, Diagnostic, Error, Result, internal::catch_panic};
use std::{collections::HashMap, mem};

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
    pub fn plan(compiler: &Compiler, root: Operation<'c>) -> Self {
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

    /// Runs the tasks on the context's threads, and calls `on_done` there after each.
    pub fn run(
        &self,
        compiler: &Compiler,
        tasks: &[Task<'_, 'c>],
        on_done: impl Fn() + Sync,
    ) -> Vec<Outcome<'c>> {
        self.context.parallel_map(tasks, |task| {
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
        for outcome in outcomes {
            let own: Vec<_> = outcome.diagnostics.iter().map(Located::detach).collect();
            // A fault of the module is the same for each of its chips.
            let mut unseen = own.clone();
            unseen.retain(|diagnostic| !all.contains(diagnostic));
            all.extend(unseen);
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
