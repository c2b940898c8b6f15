//! What the steps of one compilation share.

use super::recipe::Recipe;
use crate::{
    cache::{Cache, Lookup},
    explain::LoadInput,
    hooks::HookSet,
    host::{self, Guard, Interrupt, catch_panic},
    llvm::Module,
    stages::{Dump, Front, Progress, Variation},
    support::Result,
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
    pub recipe: &'a Recipe<'a>,
    /// `None` if this compilation bypasses it.
    pub cache: Option<Lookup<'a>>,
    pub guard: Guard,
    pub dump: &'a Dump,
    pub interrupt: &'a Interrupt,
    /// As the front end made it, for diagnostics to point into.
    pub load_input: LoadInput<'a>,
    /// Parts get threads of their own while fewer than so many compile.
    pub thread_limit: usize,
}

impl Compilation<'_> {
    pub fn resume(
        &self,
        progress: &Progress,
        module: Module,
        variation: Variation,
        dump: Dump,
    ) -> Front {
        let (settings, interrupt) = (self.recipe.settings.clone(), self.interrupt.clone());
        progress.resume(module, settings, variation, dump, interrupt)
    }

    /// Runs `compile` for each index, side by side. They start in the order given, until one fails.
    /// The results are in the order of the indices.
    pub fn run_each<T: Send + Sync>(
        &self,
        order: &[usize],
        compile: impl Fn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let results: Vec<_> = order.iter().map(|_| OnceLock::new()).collect();
        let failure = OnceLock::new();
        let span = tracing::Span::current();
        let llvm_options = self.recipe.settings.options.llvm_options();
        let task = |turn: usize| {
            if failure.get().is_some() {
                return;
            }
            let run = || {
                self.interrupt.check()?;
                host::with_llvm_options(&llvm_options, || compile(order[turn]))
            };
            match host::enter(|| span.in_scope(|| catch_panic(run))) {
                Ok(result) => _ = results[order[turn]].set(result),
                Err(error) => _ = failure.set(error),
            }
        };
        let run_all = || host::run_on_free_cores(order.len(), self.thread_limit, &task);
        host::wait_for_threads(|| self.interrupt.during(run_all));
        match failure.into_inner() {
            Some(error) => Err(error),
            None => Ok(results
                .into_iter()
                .filter_map(OnceLock::into_inner)
                .collect()),
        }
    }
}
