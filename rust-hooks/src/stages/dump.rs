//! The folder of `dump-dir`, which gets the result of each stage.

use crate::{
    config::Target,
    host::Guard,
    llvm::{Format, Module},
    support::{Result, lock, write_whole},
    values::Relocatable,
};
use std::{
    collections::HashMap,
    fs,
    path::PathBuf,
    sync::{Arc, Mutex},
};

const ISA: &str = "5-isa.s";
pub(super) const CODE_OBJECT: &str = "6-code-object.hsaco";

/// The points at which the IR is written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Snapshot {
    Input,
    Prepared,
    Linked,
    Optimized,
    Final,
}

impl Snapshot {
    fn file_name(self) -> &'static str {
        match self {
            Self::Input => "0-input.ll",
            Self::Prepared => "1-prepared.ll",
            Self::Linked => "2-linked.ll",
            Self::Optimized => "3-optimized.ll",
            Self::Final => "4-final.ll",
        }
    }
}

/// Where one compilation's stages go.
#[derive(Clone)]
pub enum Dump {
    Nowhere,
    Folder(PathBuf),
    /// The bitcode of one try at one part, until it is [gathered](Self::gather) with the others'.
    Part(Arc<Mutex<HashMap<Snapshot, Vec<u8>>>>),
}

impl Dump {
    pub fn is_on(&self) -> bool {
        matches!(self, Self::Folder(_))
    }

    pub fn for_part(&self) -> Self {
        match self {
            Self::Folder(_) => Self::Part(Arc::default()),
            _ => Self::Nowhere,
        }
    }

    /// Writes each snapshot as one module.
    pub fn gather(&self, parts: &[Self], guard: Guard) -> Result<()> {
        for snapshot in [Snapshot::Optimized, Snapshot::Final] {
            let mut taken = Vec::new();
            for part in parts {
                if let Self::Part(snapshots) = part {
                    taken.extend(lock(snapshots).remove(&snapshot));
                }
            }
            if !taken.is_empty() {
                self.module(snapshot, &mut Module::merge(&taken, guard)?)?;
            }
        }
        Ok(())
    }

    pub fn create(folder: PathBuf) -> Result<Self> {
        fs::create_dir_all(&folder)
            .map_err(|error| format!("cannot create '{}': {error}", folder.display()))?;
        // An earlier run's files would mislead after a failure.
        use Snapshot::*;
        let snapshots = [Prepared, Linked, Optimized, Final].map(Snapshot::file_name);
        for stale in snapshots.into_iter().chain([ISA, CODE_OBJECT]) {
            _ = fs::remove_file(folder.join(stale));
        }
        Ok(Self::Folder(folder))
    }

    pub fn file(&self, name: &str, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Folder(folder) => write_whole(&folder.join(name), bytes),
            _ => Ok(()),
        }
    }

    pub fn isa(&self, objects: &[Relocatable], target: &Target, guard: Guard) -> Result<()> {
        if !self.is_on() {
            return Ok(());
        }
        let units = objects.iter().flat_map(|it| &it.info.final_ir);
        let text: Result<String> = units
            .map(|it| it.isa(target, guard, &Default::default()))
            .collect();
        self.file(ISA, text?.as_bytes())
    }

    pub fn module(&self, snapshot: Snapshot, module: &mut Module) -> Result<()> {
        match self {
            _ if module.is_poisoned() => {}
            Self::Nowhere => {}
            Self::Folder(_) => self.file(snapshot.file_name(), &module.write(Format::Text)?)?,
            Self::Part(snapshots) => {
                _ = lock(snapshots).insert(snapshot, module.write(Format::Bitcode)?)
            }
        }
        Ok(())
    }
}
