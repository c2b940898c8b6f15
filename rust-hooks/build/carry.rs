//! What a self-contained build carries: this machine's device libraries, and the licences.

use crate::rocm::find_installed_libraries;
use build_support::{Llvm, out_dir, stop};
use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

const LICENSE_VARIABLE: &str = "MLIR_HSACO_DEVICE_LIBS_LICENSE";
/// Where AMD's, Debian's and Fedora's packages put it, under `share`.
const LICENSE_FOLDERS: [&str; 2] = ["share/doc", "share/licenses"];
const LICENSE_NAMES: [&str; 3] = ["LICENSE.TXT", "LICENSE", "copyright"];

pub fn device_libraries(llvm: &Llvm) {
    for variable in ["ROCM_PATH", "HIP_DEVICE_LIB_PATH", LICENSE_VARIABLE] {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    let can_read = |folder: &Path| {
        let mut reader = Command::new(llvm.tool("llvm-dis"));
        let outcome = reader
            .arg("--disable-output")
            .arg(folder.join("ocml.bc"))
            .output();
        outcome.is_ok_and(|it| it.status.success())
    };
    let folder = find_installed_libraries(None, llvm.major, &can_read)
        .unwrap_or_else(|reason| stop(&reason));
    let mut table = String::new();
    for name in ["opencl.bc", "hip.bc", "ocml.bc", "ockl.bc"] {
        let path = folder.join(name);
        if path.is_file() {
            println!("cargo::rerun-if-changed={}", path.display());
            table += &format!("({name:?}, include_bytes!({path:?})),");
        }
    }
    let out = out_dir();
    fs::write(out.join("device_libraries.rs"), format!("&[{table}]")).expect("OUT_DIR is writable");
    fs::write(out.join("licenses.txt"), licenses(&folder)).expect("OUT_DIR is writable");
    println!(
        "cargo::metadata=licenses={}",
        out.join("licenses.txt").display()
    );
}

fn licenses(folder: &Path) -> String {
    let given = env::var_os(LICENSE_VARIABLE).map(PathBuf::from);
    let Some(own) = given.or_else(|| find_license(folder, "rocm-device-libs")) else {
        stop(&format!(
            "the licence of the device libraries in {} was not found: set {LICENSE_VARIABLE}",
            folder.display()
        ));
    };
    let zstd = find_license("/usr".as_ref(), "libzstd");
    let mut text = String::new();
    for (title, file) in [
        ("The ROCm device libraries", Some(own)),
        ("Zstandard", zstd),
    ] {
        if let Some(file) = file {
            let license = fs::read_to_string(&file)
                .unwrap_or_else(|error| stop(&format!("cannot read {}: {error}", file.display())));
            text += &format!("==== {title} ====\n\n{license}\n");
        }
    }
    text
}

/// That of the package whose name starts so, in the nearest prefix around `folder`.
fn find_license(folder: &Path, package: &str) -> Option<PathBuf> {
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
