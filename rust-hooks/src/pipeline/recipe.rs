//! All that decides a compilation's result, besides the module.

use super::{
    Configuration, Services,
    adopt::{Demands, adopt_target},
    partition::Part,
};
use crate::{
    cache::{Key, Lookup},
    config::OnSpill,
    hooks::HookSet,
    host::{self, LlvmOptions},
    libraries::Libraries,
    llvm::tables,
    stages::{Keep, Settings},
    support::{Digest, Result, digest_of},
};
use std::{
    hash::Hash,
    path::Path,
    sync::{Arc, LazyLock},
};

/// The stages and the hooks see nothing of a compiler but this, and the cache key is its derived
/// hash. So no option can reach the result and miss the key.
#[derive(Hash)]
pub struct Recipe<'a> {
    pub settings: Arc<Settings>,
    pub conditions: &'a Conditions,
}

/// The part of a recipe that is known before there is a module.
#[derive(Hash)]
pub struct Conditions {
    pub hooks: HookSet,
    pub llvm_options: LlvmOptions,
    pub keep: Keep,
}

/// What a cache entry is made from.
#[derive(Hash)]
pub enum Product<'a> {
    /// The digest of the whole module.
    CodeObject(Digest),
    /// The same, and the kernels' names that it leaves out.
    Renamed(Digest, &'a [String]),
    Part(&'a Part),
}

/// Our sources, the archives of lld and of a static LLVM, and the file of a shared one. A package
/// manager gives that the same size and time on every machine, and a rebuild changes them.
static BUILD: LazyLock<String> = LazyLock::new(|| {
    let file = host::llvm_library_path().and_then(|path| path.metadata().ok());
    let stamp = file.map(|file| (file.len(), file.modified().ok()));
    format!(
        "{} {} {} {} {stamp:?}",
        env!("SOURCE_FINGERPRINT"),
        code_object::FINGERPRINT,
        lld_sys::FINGERPRINT,
        tables::version()
    )
});

/// A key that no other build gives for the same value.
pub fn key_of(value: impl Hash) -> Key {
    digest_of(&(&*BUILD, value)).into()
}

impl Conditions {
    pub fn now(configuration: &Configuration, services: &Services) -> Result<Self> {
        let wants_listings = services.wants_listings || configuration.options.dump_dir().is_some();
        Ok(Self {
            hooks: services.hooks.with_current_key()?,
            llvm_options: LlvmOptions::now(),
            keep: match (wants_listings, services.hooks.is_custom) {
                (true, _) => Keep::FinalIrAndIsa,
                // Without hooks, listings can be had by compiling again. Hooks must not run twice.
                (false, true) => Keep::FinalIr,
                (false, false) => Keep::Nothing,
            },
        })
    }

    /// `None` if the cache is off, or if no key can stand for all that the compilation reads.
    pub fn cache<'a>(
        &'a self,
        configuration: &Configuration,
        services: &'a Services,
    ) -> Option<Lookup<'a>> {
        let options = &configuration.options;
        let names_file = |setting: &String| Path::new(host::value_of(setting)).is_file();
        let has_key = self.hooks.key.is_some() && !options.llvm_options().iter().any(names_file);
        if !options.cache() || !has_key || options.dump_dir().is_some() {
            return None;
        }
        services.cache.under(&self.llvm_options)
    }
}

impl<'a> Recipe<'a> {
    pub fn new(
        demands: Demands,
        configuration: &Configuration,
        conditions: &'a Conditions,
    ) -> Self {
        let settings = Settings {
            options: configuration.options.for_compilation(),
            is_limit_given: configuration.options.is_set("max-work-group-size"),
            retries_spills: configuration.options.on_spill() == OnSpill::Retry,
            target: adopt_target(demands, configuration),
            libraries: Libraries::new(
                &configuration.own_libraries,
                &configuration.device_libraries,
                // A hook can add calls.
                demands.calls_other_libraries || conditions.hooks.is_custom,
            ),
        };
        Self {
            settings: Arc::new(settings),
            conditions,
        }
    }

    pub fn key(&self, product: Product) -> Key {
        key_of((product, self))
    }
}
