//! Calling hooks: each as a step from one stage's value to the next.

use super::{DefaultHooks, Hooks, Job};
use crate::{
    host::{allowing_fork, catch_panic},
    stages::{self, Linked, OPTIMIZE_FAILED, Optimized, Prepared, Snapshot},
    support::{Error, Result},
    values::CodeObject,
};
use std::{
    any::{TypeId, type_name},
    hash::{Hash, Hasher},
    sync::Arc,
};
use tracing::info_span;

/// A module that the last hook on the IR has had.
pub enum AfterHooks {
    /// No hook has replaced the optimiser or looked at its result, so it has yet to run.
    Unoptimized(Linked),
    Optimized(Optimized),
}

/// A compiler's hooks, and what stands for them in the cache key.
#[derive(Clone)]
pub struct HookSet {
    hooks: Arc<dyn Hooks>,
    type_name: &'static str,
    pub is_custom: bool,
    pub key: Option<String>,
}

impl HookSet {
    pub fn new<H: Hooks + 'static>(hooks: H) -> Self {
        Self {
            hooks: Arc::new(hooks),
            type_name: type_name::<H>(),
            is_custom: TypeId::of::<H>() != TypeId::of::<DefaultHooks>(),
            key: None,
        }
    }

    /// With the key as it is now, since hooks may change between compilations.
    pub fn with_current_key(&self) -> Result<Self> {
        Ok(Self {
            key: self.call("cache_key", || Ok(allowing_fork(|| self.hooks.cache_key())))?,
            ..self.clone()
        })
    }

    pub fn before_link(&self, Prepared(unit): Prepared) -> Result<Prepared> {
        if !self.is_custom {
            return Ok(Prepared(unit));
        }
        let mut job = Job::new(unit);
        let outcome = info_span!("before_link")
            .in_scope(|| self.call_on_ir("before_link", &mut job, Hooks::before_link));
        job.end(outcome, Snapshot::Prepared).map(Prepared)
    }

    /// Calls `optimize_llvm`, and then `after_optimize`.
    pub fn optimize(&self, Linked(unit): Linked) -> Result<AfterHooks> {
        if !self.is_custom {
            return Ok(AfterHooks::Unoptimized(Linked(unit)));
        }
        let mut job = Job::new(unit);
        let outcome = info_span!("optimize_llvm")
            .in_scope(|| self.call_on_ir("optimize_llvm", &mut job, Hooks::optimize_llvm));
        if outcome.is_err() || !job.is_pipeline_pending() {
            let outcome = outcome.map_err(|error| error.within(OPTIMIZE_FAILED));
            job = Job::new(job.end(outcome, Snapshot::Optimized)?);
        }
        let outcome = info_span!("after_optimize")
            .in_scope(|| self.call_on_ir("after_optimize", &mut job, Hooks::after_optimize));
        if outcome.is_ok() && job.is_pipeline_pending() {
            return Ok(AfterHooks::Unoptimized(Linked(job.into_unit())));
        }
        let unit = job.end(outcome, Snapshot::Final)?;
        Ok(AfterHooks::Optimized(Optimized(unit)))
    }

    pub fn on_code_object(&self, mut object: CodeObject) -> Result<CodeObject> {
        if !self.is_custom {
            return Ok(object);
        }
        let earlier_warnings = object.warnings().to_vec();
        let outcome = self.call("on_code_object", || {
            allowing_fork(|| self.hooks.on_code_object(&mut object))?;
            let errors = object.warnings_mut().extract_if(.., |it| it.is_error());
            Error::check(errors.collect())?;
            stages::check_code_object(&object.object)
        });
        outcome.map_err(|error| error.after(&earlier_warnings))?;
        Ok(object)
    }

    /// Lends the job to a hook, and checks what that made of it.
    fn call_on_ir(
        &self,
        name: &str,
        job: &mut Job,
        hook: fn(&(dyn Hooks + 'static), &mut Job) -> Result<()>,
    ) -> Result<()> {
        self.call(name, || {
            allowing_fork(|| hook(&*self.hooks, job))?;
            job.check()
        })
    }

    /// Turns a panic into an error, and has errors name the hook if it is the user's.
    fn call<T>(&self, name: &str, hook: impl FnOnce() -> Result<T>) -> Result<T> {
        let mut outcome = catch_panic(hook);
        if self.is_custom
            && let Err(error) = &mut outcome
        {
            for diagnostic in error.diagnostics.iter_mut().filter(|it| it.is_error()) {
                diagnostic.message += &format!(" (in the hook {name})");
            }
        }
        outcome
    }
}

impl Hash for HookSet {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.type_name, self.is_custom, &self.key).hash(hasher);
    }
}
