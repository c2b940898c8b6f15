//! The folder of `dump-dir`, which gets the result of each stage.

use crate::{
    llvm::{Format, Module},
    support::{Result, write_whole},
};
use std::{fs, path::PathBuf};

pub(super) const ISA: &str = "5-isa.s";
pub(super) const CODE_OBJECT: &str = "6-code-object.hsaco";

/// The points at which the IR is written.
#[derive(Clone, Copy)]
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

/// One compilation's folder, or nowhere.
#[derive(Clone)]
pub struct Dump(Option<PathBuf>);

impl Dump {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self(folder)
    }

    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub fn subfolder(&self, name: &str) -> Result<Self> {
        let Some(parent) = &self.0 else {
            return Ok(Self(None));
        };
        let folder = parent.join(name);
        fs::create_dir_all(&folder)
            .map_err(|error| format!("cannot create '{}': {error}", folder.display()))?;
        // An earlier run's files would mislead after a failure.
        use Snapshot::*;
        let snapshots = [Prepared, Linked, Optimized, Final].map(Snapshot::file_name);
        for stale in snapshots.into_iter().chain([ISA, CODE_OBJECT]) {
            _ = fs::remove_file(folder.join(stale));
        }
        Ok(Self(Some(folder)))
    }

    pub fn file(&self, name: &str, bytes: &[u8]) -> Result<()> {
        match &self.0 {
            Some(folder) => write_whole(&folder.join(name), bytes),
            None => Ok(()),
        }
    }

    pub fn module(&self, snapshot: Snapshot, module: &mut Module) -> Result<()> {
        if !self.is_on() || module.is_poisoned() {
            return Ok(());
        }
        self.file(snapshot.file_name(), &module.write(Format::Text)?)
    }
}
