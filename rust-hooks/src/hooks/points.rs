//! The trait that users implement.

use super::Job;
use crate::{support::Result, values::CodeObject};
use std::sync::Arc;

/// Steps of a compilation that can be replaced or extended. They run in the order below, on any
/// thread, and for several modules at once.
///
/// The IR is verified after each. Broken IR, an error or a panic fails that module with a
/// diagnostic that names the hook. A closure is a `Hooks` that overrides `optimize_llvm`.
///
/// ```
/// use mlir_hsaco_core::{Hooks, Job, Result};
///
/// struct Unroll;
///
/// impl Hooks for Unroll {
///     fn optimize_llvm(&self, job: &mut Job) -> Result<()> {
///         job.run_default_pipeline()?;
///         job.run_passes("function(loop-unroll<O3>)")
///     }
///     fn cache_key(&self) -> Option<String> {
///         Some("unroll-1".into())
///     }
/// }
/// ```
pub trait Hooks: Send + Sync {
    /// Runs on the front end's code, repaired and annotated, before libraries are linked in. The
    /// default does nothing.
    fn before_link(&self, job: &mut Job) -> Result<()> {
        let _ = job;
        Ok(())
    }

    /// Optimises the linked module. The default is [`Job::run_default_pipeline`].
    fn optimize_llvm(&self, job: &mut Job) -> Result<()> {
        job.request_default_pipeline()
    }

    /// Runs on the optimised module, just before the back end. The default does nothing.
    fn after_optimize(&self, job: &mut Job) -> Result<()> {
        let _ = job;
        Ok(())
    }

    /// Runs on the finished code object, also when that comes from a cache. The default does
    /// nothing.
    fn on_code_object(&self, object: &mut CodeObject) -> Result<()> {
        let _ = object;
        Ok(())
    }

    /// Stands for all that the first three hooks do, in the cache key: change it when they change.
    /// Without a key, which is the default, nothing is cached.
    fn cache_key(&self) -> Option<String> {
        None
    }
}

/// The hooks that override nothing. Their results are cached.
#[derive(Clone, Copy, Debug, Default)]
pub struct DefaultHooks;

impl Hooks for DefaultHooks {
    fn cache_key(&self) -> Option<String> {
        Some(String::new())
    }
}

impl<F: Fn(&mut Job) -> Result<()> + Send + Sync> Hooks for F {
    fn optimize_llvm(&self, job: &mut Job) -> Result<()> {
        self(job)
    }
}

/// Lets a caller choose hooks at run time, or keep a handle on their state.
impl<H: Hooks + ?Sized> Hooks for Arc<H> {
    fn before_link(&self, job: &mut Job) -> Result<()> {
        (**self).before_link(job)
    }

    fn optimize_llvm(&self, job: &mut Job) -> Result<()> {
        (**self).optimize_llvm(job)
    }

    fn after_optimize(&self, job: &mut Job) -> Result<()> {
        (**self).after_optimize(job)
    }

    fn on_code_object(&self, object: &mut CodeObject) -> Result<()> {
        (**self).on_code_object(object)
    }

    fn cache_key(&self) -> Option<String> {
        (**self).cache_key()
    }
}

/// A closure for `optimize_llvm`, with a [`cache_key`](Hooks::cache_key) so that its results are
/// cached.
pub fn keyed(
    key: impl Into<String>,
    optimize_llvm: impl Fn(&mut Job) -> Result<()> + Send + Sync + 'static,
) -> impl Hooks + 'static {
    struct Keyed<F>(String, F);

    impl<F: Hooks> Hooks for Keyed<F> {
        fn optimize_llvm(&self, job: &mut Job) -> Result<()> {
            self.1.optimize_llvm(job)
        }

        fn cache_key(&self) -> Option<String> {
            Some(self.0.clone())
        }
    }

    Keyed(key.into(), optimize_llvm)
}
