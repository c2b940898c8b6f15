//! `MlirHsacoOptions`.

use crate::{
    error::{Status, status},
    job::{Callback, OptimizeLlvm},
    text::Text,
};
use hsaco::{Compiler, Job};
use std::ffi::c_void;

pub struct Options {
    values: hsaco::Options,
    /// It serves only to hold the hooks.
    hooks: Compiler,
}

/// NULL stands for the defaults.
pub fn compiler_of(options: Option<&Options>) -> Compiler {
    match options {
        Some(options) => options.hooks.with_options(options.values.clone()),
        None => Compiler::new(hsaco::Options::new()),
    }
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoOptionsCreate() -> Box<Options> {
    Box::new(Options {
        values: hsaco::Options::new(),
        hooks: Compiler::new(hsaco::Options::new()),
    })
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoOptionsSet(options: &mut Options, name: Text, value: Text) -> Status {
    status(|| options.values.set(&name.owned(), &value.owned()))
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoOptionsSetOptimizeLlvm(
    options: &mut Options,
    function: Option<OptimizeLlvm>,
    user_data: *mut c_void,
    destroy: Option<extern "C" fn(*mut c_void)>,
    cache_key: Text,
) {
    extern "C" fn default(job: &mut Job, _: *mut c_void) -> Status {
        status(|| job.run_default_pipeline())
    }
    let callback = Callback {
        function: function.unwrap_or(default),
        user_data,
        destroy,
        cache_key: cache_key.optional(),
    };
    options.hooks = Compiler::with_hooks(hsaco::Options::new(), callback);
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoOptionsDestroy(_: Option<Box<Options>>) {}
