//! `MlirHsacoOptions`.

use crate::{
    error::{Status, status},
    hooks::{Callbacks, CodeObjectHook, Destroy, IrHook, callback},
    text::Text,
};
use hsaco::Compiler;
use std::ffi::c_void;

#[derive(Default)]
pub struct Options {
    values: hsaco::Options,
    hooks: Callbacks,
    wants_listings: bool,
}

/// NULL stands for the defaults.
pub fn compiler_of(options: Option<&Options>) -> Compiler {
    let defaults = Options::default();
    let options = options.unwrap_or(&defaults);
    let compiler = if options.hooks.is_empty() {
        Compiler::new(options.values.clone())
    } else {
        Compiler::with_hooks(options.values.clone(), options.hooks.clone())
    };
    if options.wants_listings {
        return compiler.with_listings();
    }
    compiler
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoOptionsCreate() -> Box<Options> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoOptionsSet(options: &mut Options, name: Text, value: Text) -> Status {
    status(|| options.values.set(&name.owned(), &value.owned()))
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoOptionsSetListings(options: &mut Options, wants_listings: bool) {
    options.wants_listings = wants_listings;
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoOptionsSetBeforeLink(
    options: &mut Options,
    function: Option<IrHook>,
    user_data: *mut c_void,
    destroy: Destroy,
) {
    options.hooks.before_link = callback(function, user_data, destroy);
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoOptionsSetOptimizeLlvm(
    options: &mut Options,
    function: Option<IrHook>,
    user_data: *mut c_void,
    destroy: Destroy,
    cache_key: Text,
) {
    options.hooks.optimize_llvm = callback(function, user_data, destroy);
    options.hooks.cache_key = cache_key.optional();
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoOptionsSetAfterOptimize(
    options: &mut Options,
    function: Option<IrHook>,
    user_data: *mut c_void,
    destroy: Destroy,
) {
    options.hooks.after_optimize = callback(function, user_data, destroy);
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoOptionsSetOnCodeObject(
    options: &mut Options,
    function: Option<CodeObjectHook>,
    user_data: *mut c_void,
    destroy: Destroy,
) {
    options.hooks.on_code_object = callback(function, user_data, destroy);
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoOptionsSetCacheKey(options: &mut Options, cache_key: Text) {
    options.hooks.cache_key = cache_key.optional();
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoOptionsDestroy(_: Option<Box<Options>>) {}
