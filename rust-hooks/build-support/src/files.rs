//! A build script's inputs and outputs.

use std::{
    env, fs,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

/// The files at any depth under `folder` that have one of the extensions, in a fixed order.
pub fn files_under(folder: impl AsRef<Path>, extensions: &[&str]) -> Vec<PathBuf> {
    WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.expect("the sources are readable").into_path())
        .filter(|path| {
            let extension = path.extension().unwrap_or_default();
            extensions.iter().any(|wanted| extension == *wanted)
        })
        .collect()
}

/// Where the build script may write.
pub fn out_dir() -> PathBuf {
    env::var_os("OUT_DIR").expect("cargo sets OUT_DIR").into()
}

pub(crate) fn hash_contents(files: &[PathBuf]) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    for path in files {
        let contents = fs::read(path).expect("the files are readable");
        hasher.update(blake3::hash(&contents).as_bytes());
    }
    hasher.finalize()
}

/// Gives the crate a hash of the files' contents, as `env!("SOURCE_FINGERPRINT")`.
pub fn set_fingerprint(files: &[PathBuf]) {
    for path in files {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    let hash = hash_contents(files);
    println!("cargo::rustc-env=SOURCE_FINGERPRINT={hash}");
}
