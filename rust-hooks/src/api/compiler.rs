//! Compiling modules.

use crate::{
    cache::{Cache, CacheStatistics},
    config::Options,
    hooks::{DefaultHooks, HookSet, Hooks},
    host::{self, Interrupt, catch_panic},
    pipeline::{self, Configuration, Services},
    support::{Result, lock},
    values::{CodeObject, Input},
};
use serde::{Serialize, de::DeserializeOwned};
use std::{
    any::Any,
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex},
};
use tracing::info_span;

type FrontEndState = Mutex<Option<Box<dyn Any + Send>>>;

/// Compiles modules with one set of options and hooks. Share it between threads: it compiles for
/// any number of them at once.
pub struct Compiler {
    options: Options,
    services: Services,
    configurations: Arc<Mutex<HashMap<Options, Arc<[Configuration]>>>>,
    front_end_state: Arc<FrontEndState>,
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
        let mut compiler = Self::with_hook_set(options, self.services.hooks.clone());
        compiler.services.wants_listings = self.services.wants_listings;
        compiler
    }

    /// Has each code object keep its [optimised IR](CodeObject::llvm_ir) and its
    /// [ISA](CodeObject::isa), for about the cost of one compilation.
    #[must_use]
    pub fn with_listings(mut self) -> Self {
        self.services.wants_listings = true;
        self
    }

    /// A view that shares its statistics and its resolved options, for a binding whose hooks have
    /// state for each call.
    #[doc(hidden)]
    pub fn for_call(&self, hooks: Option<impl Hooks + 'static>, interrupt: Interrupt) -> Self {
        let mut services = self.services.clone();
        services.interrupt = interrupt;
        if let Some(hooks) = hooks {
            services.hooks = HookSet::new(hooks);
        }
        Self {
            options: self.options.clone(),
            services,
            configurations: self.configurations.clone(),
            front_end_state: self.front_end_state.clone(),
        }
    }

    /// A view whose compilations share one `timeout`, which starts now.
    #[doc(hidden)]
    pub fn for_run(&self) -> Self {
        let interrupt = self.interrupt().with_timeout(self.options.timeout());
        self.for_call(None::<DefaultHooks>, interrupt)
    }

    #[doc(hidden)]
    pub fn interrupt(&self) -> &Interrupt {
        &self.services.interrupt
    }

    /// Where a front end leaves what it can use again, until the compiler is dropped.
    #[doc(hidden)]
    pub fn front_end_state(&self) -> &FrontEndState {
        &self.front_end_state
    }

    fn with_hook_set(options: Options, hooks: HookSet) -> Self {
        Self {
            services: Services {
                hooks,
                cache: Arc::new(Cache::new(&options)),
                interrupt: Interrupt::default(),
                wants_listings: false,
            },
            options,
            configurations: Arc::default(),
            front_end_state: Arc::default(),
        }
    }

    /// The options that it was made with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The hits, misses and time saved so far.
    pub fn cache_statistics(&self) -> CacheStatistics {
        host::enter(|| self.services.cache.statistics())
    }

    /// Compiles LLVM text or bitcode, for the one chip of the options. The name is for diagnostics,
    /// the log, and the files of `report-dir` and `dump-dir`.
    pub fn compile_llvm(&self, name: &str, bytes: &[u8]) -> Result<CodeObject> {
        self.compile_for_one_chip(&Input::llvm(name, bytes))
    }

    /// Assembles and links ISA text, for the chip of the options or else of its `.amdgcn_target`.
    pub fn compile_isa(&self, name: &str, text: &[u8]) -> Result<CodeObject> {
        self.compile_for_one_chip(&Input::isa(name, text))
    }

    fn compile_for_one_chip(&self, input: &Input) -> Result<CodeObject> {
        let [configuration] = &*self.configurations(&input.own_options(&self.options))? else {
            return Err("chip lists several chips, but this makes one code object".into());
        };
        let warnings = configuration.warnings();
        let mut object = self
            .compile(configuration, input)
            .map_err(|error| error.after(warnings))?;
        object.warnings_mut().splice(..0, warnings.iter().cloned());
        Ok(object)
    }

    /// Checks the options, and resolves them for each chip that they list. `fallback` has a module's
    /// own options, which count where the compiler's are not set.
    pub fn configurations(&self, fallback: &Options) -> Result<Arc<[Configuration]>> {
        self.resolve(self.options.or(fallback))
    }

    /// The same, where a chip that cannot be configured leaves the others to be compiled.
    #[doc(hidden)]
    pub fn configure_each(&self, fallback: &Options) -> Vec<Result<Configuration>> {
        let error = match self.configurations(fallback) {
            Ok(all) => return all.iter().cloned().map(Ok).collect(),
            Err(error) => error,
        };
        let mut outcomes = vec![Err(error)];
        let chips = self.options.chip().unwrap_or_default();
        if chips.contains(',') {
            let each = chips
                .split(',')
                .map(|it| self.configuration_for(it, fallback));
            outcomes.extend(each.filter(Result::is_ok));
        }
        outcomes
    }

    /// The same for one chip, whatever the options list.
    #[doc(hidden)]
    pub fn configuration_for(&self, chip: &str, fallback: &Options) -> Result<Configuration> {
        Ok(self.resolve(self.options.or(fallback).with_chip(chip))?[0].clone())
    }

    fn resolve(&self, options: Options) -> Result<Arc<[Configuration]>> {
        // This is also where a mistake in those options shows.
        let llvm_options = options.llvm_options();
        let resolve = || host::with_llvm_options(&llvm_options, || self.find_or_resolve(options));
        host::enter(|| catch_panic(resolve))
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

    /// Caches something that a front end has worked out. `key` covers all that `make` reads.
    #[doc(hidden)]
    pub fn remember<T: Serialize + DeserializeOwned>(
        &self,
        configuration: &Configuration,
        key: impl Hash,
        make: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        let remember = || pipeline::remember(key, make, configuration, &self.services);
        let llvm_options = configuration.options.llvm_options();
        host::enter(|| host::with_llvm_options(&llvm_options, remember)).ok()?
    }

    /// Compiles a module for one of the [`configurations`](Self::configurations).
    pub fn compile(&self, configuration: &Configuration, input: &Input) -> Result<CodeObject> {
        host::enter(|| {
            let _span = info_span!("compile", module = input.name).entered();
            let services = Services {
                interrupt: self
                    .interrupt()
                    .with_timeout(configuration.options.timeout()),
                ..self.services.clone()
            };
            let compile = || pipeline::compile(input, configuration, &services);
            let llvm_options = configuration.options.llvm_options();
            let mut outcome = catch_panic(|| host::with_llvm_options(&llvm_options, compile));
            let guard = configuration.options.guard();
            match &mut outcome {
                Ok(object) => input.locate(object.warnings_mut(), guard),
                Err(error) => input.locate(&mut error.diagnostics, guard),
            }
            outcome
        })
    }
}
