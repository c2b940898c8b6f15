//! Where the device libraries come from: this machine, or a self-contained build itself.

use super::LibraryFile;
use crate::config::{Options, rocm::find_installed_libraries};
use std::path::{Path, PathBuf};

/// What stands for a folder, for the libraries that the build carries.
pub const BUILT_IN: &str = "built-in";

/// Their names and their contents.
#[cfg(feature = "self-contained")]
static CARRIED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/device_libraries.rs"));
#[cfg(not(feature = "self-contained"))]
static CARRIED: &[(&str, &[u8])] = &[];

/// The licences of what a self-contained build carries. It is empty in any other.
#[cfg(feature = "self-contained")]
pub const LICENSES: &str = include_str!(concat!(env!("OUT_DIR"), "/licenses.txt"));
/// The licences of what a self-contained build carries. It is empty in any other.
#[cfg(not(feature = "self-contained"))]
pub const LICENSES: &str = "";

/// The folder, or a sentence on where they are not.
pub fn find_device_libraries(options: &Options) -> Result<PathBuf, String> {
    let llvm_major = env!("LLVM_MAJOR").parse().expect("it is a number");
    let can_read = |folder: &Path| {
        let paths = ["ocml.bc", "ockl.bc"].map(|name| folder.join(name));
        let mut files = paths
            .iter()
            .filter(|it| it.exists())
            .map(|it| LibraryFile::read_once(it));
        files.all(|file| file.is_ok_and(|it| it.is_readable(options.guard())))
    };
    let installed = |rocm_path| find_installed_libraries(rocm_path, llvm_major, &can_read);
    let rocm_path = options.rocm_path();
    match rocm_path {
        _ if CARRIED.is_empty() => installed(rocm_path),
        Some(path) if path == Path::new(BUILT_IN) => Ok(path),
        Some(_) => installed(rocm_path),
        None if cfg!(feature = "built-in-first") => Ok(BUILT_IN.into()),
        None => installed(None).or(Ok(BUILT_IN.into())),
    }
}

/// The contents of a file of that folder.
pub(super) fn carried(path: &Path) -> Option<&'static [u8]> {
    let name = path.strip_prefix(BUILT_IN).ok()?;
    let (_, contents) = CARRIED.iter().find(|(other, _)| name == Path::new(other))?;
    Some(contents)
}
