//! Looks for a result in memory, then on disk, and stores one that is built.

use super::{DiskCache, Key, Kind, memory};
use crate::{
    config::Options,
    host::{Interrupt, LlvmOptions},
    support::{Diagnostic, Result, lock},
    values::{CachedObject, ModuleInfo, Provenance, Relocatable},
};
use serde::{Serialize, de::DeserializeOwned};
use std::{
    sync::{Arc, Mutex, Once},
    time::Duration,
};

/// What the caches have done for one [`Compiler`](crate::api::Compiler). With `split-kernels`, a module
/// that misses counts once, and then each of its parts does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CacheStatistics {
    /// Results that were in memory.
    pub memory_hits: u64,
    /// Results that were on disk.
    pub disk_hits: u64,
    /// Results that were in neither.
    pub misses: u64,
    /// How long the hits took to compile, when they were.
    pub time_saved: Duration,
}

/// The result of a compilation, or of a part of one.
pub trait Entry: Serialize + DeserializeOwned {
    fn info(&self) -> &ModuleInfo;
}

impl Entry for Relocatable {
    fn info(&self) -> &ModuleInfo {
        &self.info
    }
}

impl Entry for CachedObject {
    fn info(&self) -> &ModuleInfo {
        &self.object.info
    }
}

/// One compiler's view of the process's memory cache and of a folder.
pub struct Cache {
    disk: Option<DiskCache>,
    statistics: Mutex<CacheStatistics>,
    /// Only the first failure to write to the folder is reported.
    first_failure: Once,
    pending_warning: Mutex<Option<Diagnostic>>,
}

impl Cache {
    pub fn new(options: &Options) -> Self {
        Self {
            disk: DiskCache::from_options(options),
            statistics: Mutex::default(),
            first_failure: Once::new(),
            pending_warning: Mutex::default(),
        }
    }

    pub fn statistics(&self) -> CacheStatistics {
        *lock(&self.statistics)
    }

    /// The warning about an unusable folder, for the first caller after the failure.
    pub fn take_warning(&self) -> Option<Diagnostic> {
        lock(&self.pending_warning).take()
    }

    /// The cache as one compilation may use it, if it may at all.
    pub fn under<'a>(&'a self, llvm_options: &'a LlvmOptions) -> Option<Lookup<'a>> {
        let mut disk = self.disk.as_ref();
        // A host that sets some may also set those that cannot be seen, in ways of its own.
        if llvm_options.host_has_set_any() && disk.take().is_some() {
            tracing::info!("the disk cache is off, since the host has set an LLVM option");
        }
        if *llvm_options == LlvmOptions::Unknown {
            tracing::info!("the memory cache is off, since an LLVM option cannot be read");
            return None;
        }
        Some(Lookup {
            cache: self,
            disk,
            llvm_options,
        })
    }
}

/// A cache, for keys that were made under some of LLVM's options.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    cache: &'a Cache,
    disk: Option<&'a DiskCache>,
    llvm_options: &'a LlvmOptions,
}

impl Lookup<'_> {
    /// Builds the entry unless a cache has it. Other threads that want it meanwhile wait.
    pub fn get_or_build<T: Entry>(
        &self,
        key: Key,
        interrupt: &Interrupt,
        build: impl FnOnce() -> Result<T>,
    ) -> Result<(T, Provenance)> {
        let _turn = memory::wait_for_turn(key, interrupt)?;
        let found = self.get::<T>(Kind::Result, key);
        self.count(key, found.as_ref().map(|(it, from)| (it.info(), *from)));
        if let Some(hit) = found {
            return Ok(hit);
        }
        let entry = build()?;
        // What it was made from would not be what its key says.
        if !entry.info().reads_files {
            self.put(Kind::Result, key, &entry);
        }
        Ok((entry, Provenance::Compiled))
    }

    /// It counts neither as a hit nor as a miss.
    pub fn get<T: DeserializeOwned>(&self, kind: Kind, key: Key) -> Option<(T, Provenance)> {
        let _span = tracing::info_span!("cache").entered();
        let (payload, provenance) = self.payload(kind, key)?;
        Some((rmp_serde::from_slice(&payload).ok()?, provenance))
    }

    pub fn put(&self, kind: Kind, key: Key, entry: &impl Serialize) {
        if let Some(payload) = self.put_in_memory(key, entry) {
            self.write_to_disk(kind, key, &payload);
        }
    }

    /// Returns its bytes, unless it was not made under the options that its key says.
    pub fn put_in_memory(&self, key: Key, entry: &impl Serialize) -> Option<Arc<[u8]>> {
        let _span = tracing::info_span!("cache").entered();
        if !self.llvm_options.still_hold() {
            return None;
        }
        let payload: Arc<[u8]> = rmp_serde::to_vec(entry)
            .expect("an entry is plain data")
            .into();
        memory::put(key, payload.clone());
        Some(payload)
    }

    fn count(&self, key: Key, hit: Option<(&ModuleInfo, Provenance)>) {
        let mut statistics = lock(&self.cache.statistics);
        let Some((info, provenance)) = hit else {
            statistics.misses += 1;
            tracing::info!(%key, "cache miss");
            return;
        };
        match provenance {
            Provenance::Disk => statistics.disk_hits += 1,
            _ => statistics.memory_hits += 1,
        }
        statistics.time_saved += info.compile_time;
        tracing::info!(%key, from = ?provenance, saved = ?info.compile_time, "cache hit");
    }

    /// The bytes of an entry that either cache has, after which both have it.
    fn payload(&self, kind: Kind, key: Key) -> Option<(Arc<[u8]>, Provenance)> {
        if let Some(payload) = memory::get(key) {
            // Another compiler, with no folder or another one, may have filled the memory.
            if self.disk.is_some_and(|disk| !disk.touch(kind, key)) {
                self.write_to_disk(kind, key, &payload);
            }
            return Some((payload, Provenance::Memory));
        }
        let payload: Arc<[u8]> = self.disk?.load(kind, key)?.into();
        memory::put(key, payload.clone());
        Some((payload, Provenance::Disk))
    }

    pub fn write_to_disk(&self, kind: Kind, key: Key, payload: &[u8]) {
        let _span = tracing::info_span!("cache").entered();
        if let Some(disk) = self.disk
            && let Err(error) = disk.store(kind, key, payload)
        {
            let folder = disk.folder().display();
            let warning = Diagnostic::warning(format!(
                "cannot write to the cache folder '{folder}', so results are not kept: {error}"
            ));
            self.cache
                .first_failure
                .call_once(|| *lock(&self.cache.pending_warning) = Some(warning));
        }
    }
}
