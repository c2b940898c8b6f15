//! What the steps of one compilation share.

use super::recipe::Recipe;
use crate::{
    cache::{Cache, Lookup},
    checks,
    explain::LoadInput,
    hooks::HookSet,
    host::{self, Guard, Interrupt, catch_panic},
    stages::Dump,
    support::{Result, without_repeats},
    values::{Executor, Relocatable},
};
use std::sync::{Arc, OnceLock};

/// What a compiler brings to each compilation, besides its options.
#[derive(Clone)]
pub struct Services {
    pub hooks: HookSet,
    pub cache: Arc<Cache>,
    pub interrupt: Interrupt,
    pub wants_listings: bool,
}

/// Only the recipe may change the result.
#[derive(Clone, Copy)]
pub struct Compilation<'a> {
    pub recipe: &'a Recipe,
    /// `None` if this compilation bypasses it.
    pub cache: Option<Lookup<'a>>,
    pub guard: Guard,
    pub dump: &'a Dump,
    pub interrupt: &'a Interrupt,
    pub keeps_final_ir: bool,
    /// As the front end made it, for diagnostics to point into.
    pub load_input: LoadInput<'a>,
    /// As the stages get it.
    pub load_source: LoadInput<'a>,
}

impl Compilation<'_> {
    /// Runs `compile` for each index, side by side. They start in the order given, and the objects
    /// and the errors are in the order of the indices.
    pub fn run_each(
        &self,
        executor: &Executor,
        order: &[usize],
        compile: impl Fn(usize) -> Result<Vec<Relocatable>> + Sync,
    ) -> Result<Vec<Relocatable>> {
        let outcomes: Vec<_> = order.iter().map(|_| OnceLock::new()).collect();
        let span = tracing::Span::current();
        let (interrupt, llvm_options) =
            (self.interrupt, self.recipe.settings.options.llvm_options());
        let task = |turn: usize| {
            let run = || {
                interrupt.check()?;
                host::with_llvm_options(&llvm_options, || compile(order[turn]))
            };
            outcomes[order[turn]]
                .get_or_init(|| host::enter(|| span.in_scope(|| catch_panic(run))));
        };
        host::wait_for_threads(|| executor(order.len(), &task));

        let (mut objects, mut failures) = (Vec::new(), Vec::new());
        for outcome in outcomes {
            match outcome.into_inner().expect("the executor runs every task") {
                Ok(own) => objects.extend(own),
                Err(error) => failures.extend(error.diagnostics),
            }
        }
        // A function that several units copy is reported by each.
        checks::refuse([without_repeats(failures)])?;
        Ok(objects)
    }
}
