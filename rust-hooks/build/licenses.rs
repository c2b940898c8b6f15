//! The licences of everything in a self-contained build, from the files that came with each part.

use build_support::{Llvm, stop};
use std::{
    env, fs,
    path::{Path, PathBuf},
};

const DEVICE_LIBRARIES_VARIABLE: &str = "MLIR_HSACO_DEVICE_LIBS_LICENSE";
/// Names the file that `scripts/crate_licenses.py` writes. A build script cannot see which crates
/// depend on its own.
const CRATES_VARIABLE: &str = "MLIR_HSACO_CRATE_LICENSES";
/// Where AMD's, Debian's and Fedora's packages put it, under `share`.
const LICENSE_FOLDERS: [&str; 2] = ["share/doc", "share/licenses"];
const LICENSE_NAMES: [&str; 3] = ["LICENSE.TXT", "LICENSE", "copyright"];

/// What `Llvm::prefer_system_archives` links: its title, how its package's name starts, and its
/// licence.
const SYSTEM_LIBRARIES: [(&str, &str, &str); 3] = [
    ("Zstandard", "libzstd", "BSD-3-Clause OR GPL-2.0-only"),
    ("zlib", "zlib", "Zlib"),
    (
        "GCC's libstdc++ and libgcc",
        "libstdc++",
        "GPL-3.0-or-later WITH GCC-exception-3.1",
    ),
];

/// For a build that carries the device libraries in that folder.
pub fn text(llvm: &Llvm, device_libraries: &Path) -> String {
    let mut text = format!(
        "==== The ROCm device libraries ====\n\n{}\n",
        read(&of_device_libraries(device_libraries))
    );
    text += &section(
        "LLVM, MLIR and lld",
        "Apache-2.0 WITH LLVM-exception",
        find(&llvm.libdir(), &format!("llvm-{}", llvm.major)),
    );
    for (title, package, license) in SYSTEM_LIBRARIES {
        text += &section(title, license, find("/usr".as_ref(), package));
    }
    text += &section(
        "glibc's start files and libc_nonshared.a",
        "LGPL-2.1-or-later, with unlimited permission to link them and distribute the result",
        None,
    );
    if let Some(crates) = file_named_by(CRATES_VARIABLE) {
        text += &read(&crates);
    }
    text
}

fn of_device_libraries(folder: &Path) -> PathBuf {
    let given = file_named_by(DEVICE_LIBRARIES_VARIABLE);
    let Some(file) = given.or_else(|| find(folder, "rocm-device-libs")) else {
        stop(&format!(
            "the licence of the device libraries in {} was not found: set \
             {DEVICE_LIBRARIES_VARIABLE}",
            folder.display()
        ));
    };
    file
}

fn section(title: &str, license: &str, file: Option<PathBuf>) -> String {
    let heading = format!("==== {title} ====\n\nLicence: {license}\n\n");
    match file {
        Some(file) => heading + &read(&file) + "\n",
        None => heading,
    }
}

fn file_named_by(variable: &str) -> Option<PathBuf> {
    println!("cargo::rerun-if-env-changed={variable}");
    env::var_os(variable).map(PathBuf::from)
}

fn read(file: &Path) -> String {
    println!("cargo::rerun-if-changed={}", file.display());
    fs::read_to_string(file)
        .unwrap_or_else(|error| stop(&format!("cannot read {}: {error}", file.display())))
}

/// That of the package whose name starts so, in the nearest prefix around `folder`.
fn find(folder: &Path, package: &str) -> Option<PathBuf> {
    for prefix in folder.ancestors() {
        let listings = LICENSE_FOLDERS.map(|it| prefix.join(it).read_dir());
        let mut folders = Vec::new();
        for entry in listings.into_iter().flatten().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().to_lowercase();
            if name.starts_with(package) {
                folders.push(entry.path());
            }
        }
        folders.sort();
        let mut files = folders
            .iter()
            .flat_map(|it| LICENSE_NAMES.map(|name| it.join(name)));
        if let Some(file) = files.find(|file| file.is_file()) {
            return Some(file);
        }
    }
    None
}
