//! A bitcode file in memory.

use super::location::carried;
use crate::{
    config::is_hsa_triple,
    host::Guard,
    llvm::{Library, Module},
    support::{Error, Result, lock},
};
use std::{
    collections::HashMap,
    fs,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock, Mutex, OnceLock},
};

pub struct LibraryFile {
    path: PathBuf,
    bitcode: Arc<[u8]>,
    /// Once a compilation has needed it.
    open: Mutex<Option<Library>>,
    digest: OnceLock<blake3::Hash>,
    is_readable: OnceLock<bool>,
    stamp: Option<Stamp>,
}

/// A file's inode, size and time of last change.
type Stamp = (u64, u64, i64, i64);

fn stamp_of(path: &Path) -> Option<Stamp> {
    let file = path.metadata().ok()?;
    Some((file.ino(), file.len(), file.ctime(), file.ctime_nsec()))
}

impl LibraryFile {
    pub fn read(path: &Path) -> Result<Arc<Self>, String> {
        let shown = path.display();
        // Reading a device or a pipe might never end.
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(format!(
                "cannot read the bitcode file '{shown}': it is not a file"
            ));
        }
        let stamp = stamp_of(path);
        let bytes = fs::read(path)
            .map_err(|error| format!("cannot read the bitcode file '{shown}': {error}"))?;
        if !bytes.starts_with(b"BC\xC0\xDE") && !bytes.starts_with(b"\xDE\xC0\x17\x0B") {
            return Err(format!(
                "'{shown}' is not LLVM bitcode. `llvm-as` makes bitcode of LLVM text"
            ));
        }
        Ok(Self::new(path, bytes.into(), stamp))
    }

    fn new(path: &Path, bitcode: Arc<[u8]>, stamp: Option<Stamp>) -> Arc<Self> {
        Arc::new(Self {
            path: path.into(),
            bitcode,
            open: Mutex::default(),
            digest: OnceLock::new(),
            is_readable: OnceLock::new(),
            stamp,
        })
    }

    /// Reads the file only the first time in a process.
    pub fn read_once(path: &Path) -> Result<Arc<Self>, String> {
        static READ: LazyLock<Mutex<HashMap<PathBuf, Arc<LibraryFile>>>> =
            LazyLock::new(Mutex::default);
        let mut read = lock(&READ);
        if let Some(file) = read.get(path) {
            return Ok(file.clone());
        }
        let file = match carried(path) {
            Some(bitcode) => Self::new(path, bitcode.into(), None),
            None => Self::read(path)?,
        };
        read.insert(path.into(), file.clone());
        Ok(file)
    }

    /// Checks the file, and keeps it open for the compilations to come.
    pub fn open(&self, guard: Guard) -> Result<()> {
        self.extract(&[], false, guard).map(drop)
    }

    /// The bitcode of what it has of `names`.
    pub fn extract(
        &self,
        names: &[String],
        with_constructors: bool,
        guard: Guard,
    ) -> Result<Option<Arc<[u8]>>> {
        let mut open = lock(&self.open);
        // A failure leaves it closed, so that the next compilation starts afresh.
        let mut library = match open.take().filter(|library| !library.is_worn()) {
            Some(library) => library,
            None => Library::open(self.bitcode.clone(), guard)
                .map_err(|error| self.blame(error.within("it is damaged, or from a newer LLVM")))?,
        };
        let triple = library.triple();
        if !triple.is_empty() && !is_hsa_triple(&triple) {
            return Err(self.blame(
                format!("it is bitcode for '{triple}', and not for amdgcn-amd-amdhsa").into(),
            ));
        }
        let part = library
            .extract(names, with_constructors, guard)
            .map_err(|failure| self.blame(failure.into()))?;
        *open = Some(library);
        Ok(part)
    }

    /// Whether a symbol has this in its name. Bitcode keeps names as plain bytes.
    pub fn mentions(&self, name: &str) -> bool {
        memchr::memmem::find(&self.bitcode, name.as_bytes()).is_some()
    }

    /// Whether our LLVM can read it. Only one from a later LLVM is read whole to find out.
    pub fn is_readable(&self, guard: Guard) -> bool {
        *self
            .is_readable
            .get_or_init(|| match Module::is_from_newer_llvm(&self.bitcode, guard) {
                Some(true) => Module::parse(&self.bitcode, guard).is_ok(),
                Some(false) => true,
                None => false,
            })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn blame(&self, error: Error) -> Error {
        error.within(&format!("cannot link '{}'", self.path.display()))
    }

    pub fn is_stale(&self) -> bool {
        stamp_of(&self.path) != self.stamp
    }

    pub fn digest(&self) -> blake3::Hash {
        *self.digest.get_or_init(|| blake3::hash(&self.bitcode))
    }
}
