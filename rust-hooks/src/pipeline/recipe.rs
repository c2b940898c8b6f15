//! All that decides a compilation's result, besides the module.

use super::{Configuration, partition::Part};
use crate::{
    cache::Key,
    config::{OnSpill, Target},
    hooks::HookSet,
    host::{self, LlvmOptions},
    libraries::Libraries,
    llvm::{Module, tables},
    stages::{Keep, Settings},
    support::Result,
};
use std::{
    hash::{Hash, Hasher},
    path::Path,
    sync::{Arc, LazyLock},
};

/// The stages and the hooks see nothing of a compiler but this, and the cache key is its derived
/// hash. So no option can reach the result and miss the key.
#[derive(Hash)]
pub struct Recipe {
    pub settings: Arc<Settings>,
    pub hooks: HookSet,
    pub llvm_options: LlvmOptions,
    pub keep: Keep,
}

/// What a cache entry is made from.
#[derive(Hash)]
pub enum Product<'a> {
    /// The whole module's bitcode.
    CodeObject(&'a [u8]),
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

impl Recipe {
    pub fn new(
        module: &Module,
        target: Target,
        configuration: &Configuration,
        hooks: &HookSet,
        wants_listings: bool,
    ) -> Result<Self> {
        let settings = Settings {
            options: configuration.options.for_compilation(),
            is_limit_given: configuration.options.is_set("max-work-group-size"),
            retries_spills: configuration.options.on_spill() == OnSpill::Retry,
            target,
            libraries: Libraries::for_module(
                module,
                &configuration.own_libraries,
                &configuration.device_libraries,
                hooks.is_custom,
            ),
        };
        Ok(Self {
            settings: Arc::new(settings),
            hooks: hooks.with_current_key()?,
            llvm_options: LlvmOptions::now(),
            keep: match (wants_listings, hooks.is_custom) {
                (true, _) => Keep::FinalIrAndIsa,
                // Without hooks, listings can be had by compiling again. Hooks must not run twice.
                (false, true) => Keep::FinalIr,
                (false, false) => Keep::Nothing,
            },
        })
    }

    /// Whether a key can stand for all that the compilation reads.
    pub fn has_key(&self) -> bool {
        let names_file = |setting: &String| Path::new(host::value_of(setting)).is_file();
        let llvm_options = self.settings.options.llvm_options();
        self.hooks.key.is_some() && !llvm_options.iter().any(names_file)
    }

    pub fn key(&self, product: Product) -> Key {
        let mut hasher = Blake3(blake3::Hasher::new());
        (&*BUILD, product, self).hash(&mut hasher);
        hasher.0.finalize()
    }
}

/// Lets `derive(Hash)` feed a cryptographic hash.
struct Blake3(blake3::Hasher);

impl Hasher for Blake3 {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        unreachable!("the key is the whole hash")
    }
}
