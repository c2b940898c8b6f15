//! Compiling modules.

use crate::{
    cache::{Cache, CacheStatistics},
    config::Options,
    hooks::{DefaultHooks, HookSet, Hooks},
    host::{self, catch_panic},
    pipeline::{self, Configuration},
    support::{Result, lock},
    values::{CodeObject, Input},
};
use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};
use tracing::info_span;

/// Compiles modules with one set of options and hooks. Share it between threads: it compiles for
/// any number of them at once.
pub struct Compiler {
    options: Options,
    hooks: HookSet,
    cache: Cache,
    configurations: Mutex<HashMap<Options, Arc<[Configuration]>>>,
}

impl Compiler {
    /// A compiler with the default hooks. Options are checked when they are first used.
    pub fn new(options: Options) -> Self {
        Self::with_hooks(options, DefaultHooks)
    }

    /// A compiler with your own hooks.
    pub fn with_hooks(options: Options, hooks: impl Hooks + 'static) -> Self {
        Self::with_hook_set(options, HookSet::new(hooks))
    }

    #[doc(hidden)]
    pub fn with_options(&self, options: Options) -> Self {
        Self::with_hook_set(options, self.hooks.clone())
    }

    fn with_hook_set(options: Options, hooks: HookSet) -> Self {
        Self {
            cache: Cache::new(&options),
            options,
            hooks,
            configurations: Mutex::default(),
        }
    }

    /// The options that it was made with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The hits, misses and time saved so far.
    pub fn cache_statistics(&self) -> CacheStatistics {
        host::enter(|| self.cache.statistics())
    }

    /// Compiles LLVM text or bitcode, for the one chip of the options. The name is for the log, and
    /// for the files of `report-dir` and `dump-dir`.
    pub fn compile_llvm(&self, name: &str, bytes: &[u8]) -> Result<CodeObject> {
        let [configuration] = &*self.configurations(&Options::new())? else {
            return Err("chip lists several chips, but this makes one code object".into());
        };
        let warnings = configuration.warnings();
        let mut object = self
            .compile(configuration, &Input::llvm(name, bytes))
            .map_err(|error| error.after(warnings))?;
        object.warnings_mut().splice(..0, warnings.iter().cloned());
        Ok(object)
    }

    /// Checks the options, and resolves them for each chip that they list. `fallback` has a module's
    /// own options, which count where the compiler's are not set.
    pub fn configurations(&self, fallback: &Options) -> Result<Arc<[Configuration]>> {
        self.resolve(self.options.or(fallback))
    }

    /// The same for one chip, whatever the options list.
    #[doc(hidden)]
    pub fn configuration_for(&self, chip: &str, fallback: &Options) -> Result<Configuration> {
        Ok(self.resolve(self.options.or(fallback).with_chip(chip))?[0].clone())
    }

    fn resolve(&self, options: Options) -> Result<Arc<[Configuration]>> {
        host::enter(|| catch_panic(|| self.find_or_resolve(options)))
    }

    fn find_or_resolve(&self, options: Options) -> Result<Arc<[Configuration]>> {
        let mut known = lock(&self.configurations);
        if let Some(found) = known.get(&options)
            && !found[0].is_stale()
        {
            return Ok(found.clone());
        }
        let _span = info_span!("configure").entered();
        let resolved: Arc<[_]> = Configuration::resolve(options.clone())?.into();
        known.insert(options, resolved.clone());
        Ok(resolved)
    }

    /// Compiles a module for one of the [`configurations`](Self::configurations).
    pub fn compile(&self, configuration: &Configuration, input: &Input) -> Result<CodeObject> {
        host::enter(|| {
            let _span = info_span!("compile", module = input.name).entered();
            catch_panic(|| pipeline::compile(input, configuration, &self.hooks, &self.cache))
        })
    }
}
