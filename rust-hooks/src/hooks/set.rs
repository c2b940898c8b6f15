//! Calling hooks: each as a step from one stage's value to the next.

use super::{DefaultHooks, Hooks, Job};
use crate::{
    host::{allowing_fork, catch_panic},
    stages::{self, Linked, Optimized, Prepared, Snapshot, Unit},
    support::{Error, Result},
    values::CodeObject,
};
use std::{
    any::{TypeId, type_name},
    hash::{Hash, Hasher},
    sync::Arc,
};
use tracing::info_span;

/// How MLIR 16's pass began this error, which users' tests look for.
pub const OPTIMIZE_FAILED: &str = "Could not optimize LLVM IR";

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
        let (unit, outcome) = info_span!("before_link")
            .in_scope(|| self.call_on_ir("before_link", unit, Hooks::before_link));
        unit.end_step(outcome, Snapshot::Prepared).map(Prepared)
    }

    pub fn optimize_llvm(&self, Linked(unit): Linked) -> Result<Optimized> {
        let (unit, outcome) = info_span!("optimize")
            .in_scope(|| self.call_on_ir("optimize_llvm", unit, Hooks::optimize_llvm));
        let outcome = outcome.map_err(|error| error.within(OPTIMIZE_FAILED));
        unit.end_step(outcome, Snapshot::Optimized).map(Optimized)
    }

    pub fn after_optimize(&self, Optimized(unit): Optimized) -> Result<Optimized> {
        if !self.is_custom {
            return Ok(Optimized(unit));
        }
        let (unit, outcome) = info_span!("after_optimize")
            .in_scope(|| self.call_on_ir("after_optimize", unit, Hooks::after_optimize));
        unit.end_step(outcome, Snapshot::Final).map(Optimized)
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

    /// Lends the unit to a hook, and checks what that made of it.
    fn call_on_ir(
        &self,
        name: &str,
        unit: Unit,
        hook: fn(&(dyn Hooks + 'static), &mut Job) -> Result<()>,
    ) -> (Unit, Result<()>) {
        let mut job = Job::new(unit);
        let outcome = self.call(name, || {
            allowing_fork(|| hook(&*self.hooks, &mut job))?;
            job.check()
        });
        (job.into_unit(), outcome)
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
