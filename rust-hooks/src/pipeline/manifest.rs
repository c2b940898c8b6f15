//! All that it takes to look a module up. A front end's is cached by itself, under the key of the
//! source, so that a hit needs no LLVM IR.

use super::{
    Configuration, Services,
    adopt::Demands,
    recipe::{Conditions, key_of},
    renaming::{self, Renaming},
};
use crate::{
    cache::{Key, Kind, Lookup, Turn, wait_for_turn},
    host::Interrupt,
    llvm::{Format, Module},
    support::{Digest, Result, digest_of},
    values::{FrontEnd, SourceKey},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{hash::Hash, sync::Arc};

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    /// Of the module's bitcode.
    pub digest: Digest,
    pub leaves_out_names: bool,
    pub demands: Demands,
    /// In the module's order.
    pub kernels: Vec<String>,
    /// What the front end has said of each.
    descriptions: Option<Vec<String>>,
    /// The names that the source's key has left out.
    source_kernels: Vec<String>,
}

/// A module that is made only if it is needed, and then once.
pub struct LazyModule<'a> {
    load: &'a dyn Fn() -> Result<Module>,
    loaded: Option<Module>,
    /// Equal sources wait until this one has its place in the cache. Otherwise one of them could
    /// get there first, and would have to be lowered too.
    turn: Option<Turn>,
    /// A new manifest, which is worth a file only if it leads to a result.
    unsaved: Option<(Key, Arc<[u8]>)>,
    configuration: &'a Configuration,
    may_rename: bool,
    conditions: &'a Conditions,
    interrupt: &'a Interrupt,
}

impl<'a> LazyModule<'a> {
    pub fn new(
        load: &'a dyn Fn() -> Result<Module>,
        configuration: &'a Configuration,
        conditions: &'a Conditions,
        interrupt: &'a Interrupt,
    ) -> Self {
        Self {
            load,
            loaded: None,
            turn: None,
            unsaved: None,
            configuration,
            may_rename: renaming::is_allowed_by(configuration, conditions),
            conditions,
            interrupt,
        }
    }

    /// For a caller that has its turn to build it.
    pub fn take(&mut self) -> Result<Module> {
        self.turn = None;
        self.loaded.take().map_or_else(self.load, Ok)
    }

    /// For when the cache has its result.
    pub fn finish(self, cache: Lookup) {
        if let Some((key, payload)) = self.unsaved {
            cache.write_to_disk(Kind::Manifest, key, &payload);
        }
    }

    /// Covers all that [`Self::survey`] reads. `names` are those that the source's key leaves out.
    fn key(&self, source: &SourceKey, names: Option<&[String]>) -> Key {
        let (target, libraries) = (
            &self.configuration.target,
            &self.configuration.own_libraries,
        );
        let libraries: Vec<_> = libraries.iter().map(|file| file.digest()).collect();
        let ours = (
            target,
            libraries,
            self.may_rename,
            &self.conditions.llvm_options,
        );
        key_of(("manifest", source.digest, names, ours))
    }

    fn survey(&mut self) -> Result<Manifest> {
        let module = self.loaded.insert((self.load)()?);
        let _span = tracing::info_span!("hash").entered();
        let demands = Demands::of(module, &self.configuration.target);
        let kernels: Vec<_> = module.kernels().map(|it| it.name()).collect();
        // A language's library has functions of any name, which a kernel could hide.
        let leaves_out_names =
            self.may_rename && !demands.calls_other_libraries && renaming::suits(module);
        let bitcode = if leaves_out_names {
            renaming::write_without_names(module, &kernels)?
        } else {
            module.write(Format::Bitcode)?
        };
        Ok(Manifest {
            digest: digest_of(&(leaves_out_names, bitcode)),
            leaves_out_names,
            demands,
            kernels,
            descriptions: None,
            source_kernels: Vec::new(),
        })
    }
}

impl Manifest {
    /// From the cache if the front end has a key, and otherwise from the module.
    pub fn find(
        module: &mut LazyModule,
        front_end: Option<&dyn FrontEnd>,
        cache: Lookup,
    ) -> Result<Self> {
        let Some((front_end, source)) = front_end.and_then(|it| Some((it, it.key()?))) else {
            return module.survey();
        };
        let mut get_or_make = |names| -> Result<Self> {
            let key = module.key(source, names);
            let turn = wait_for_turn(key, module.interrupt)?;
            if let Some((manifest, _)) = cache.get(Kind::Manifest, key) {
                return Ok(manifest);
            }
            let mut manifest = module.survey()?;
            let descriptions = manifest.kernels.iter().map(|it| front_end.describe(it));
            manifest.descriptions = Some(descriptions.collect());
            manifest.source_kernels.clone_from(&source.kernels);
            module.unsaved = cache.put_in_memory(key, &manifest).map(|it| (key, it));
            module.turn = Some(turn);
            Ok(manifest)
        };
        match get_or_make(None)?.with_names(&source.kernels) {
            Some(manifest) => Ok(manifest),
            None => get_or_make(Some(&source.kernels)),
        }
    }

    /// That of a source which differs in these names alone, if that follows from this one.
    fn with_names(mut self, names: &[String]) -> Option<Self> {
        if self.source_kernels == names {
            return Some(self);
        }
        let renaming = Renaming::new(&self.source_kernels, names);
        let renamed = self.kernels.iter().filter_map(|it| renaming.rename(it));
        if !self.leaves_out_names || renamed.count() != names.len() {
            return None;
        }
        self.kernels.iter_mut().for_each(|it| renaming.update(it));
        renaming::can_be_names(&self.kernels).then_some(self)
    }

    /// Each kernel's name, and what the front end has said of it.
    pub fn into_descriptions(self) -> Option<Vec<(String, String)>> {
        Some(self.kernels.into_iter().zip(self.descriptions?).collect())
    }
}

/// Caches something else that a front end has worked out. `key` covers all that `make` reads.
pub fn remember<T: Serialize + DeserializeOwned>(
    key: impl Hash,
    make: impl FnOnce() -> Option<T>,
    configuration: &Configuration,
    services: &Services,
) -> Result<Option<T>> {
    let conditions = Conditions::now(configuration, services)?;
    let Some(cache) = conditions.cache(configuration, services) else {
        return Ok(make());
    };
    let key = key_of(("front end", key, &conditions.llvm_options));
    if let Some((known, _)) = cache.get(Kind::Manifest, key) {
        return Ok(Some(known));
    }
    Ok(make().inspect(|it| cache.put(Kind::Manifest, key, it)))
}
