//! What a self-contained build carries: this machine's device libraries, and the licences.

use crate::{licenses, rocm::find_installed_libraries};
use build_support::{Llvm, out_dir, stop};
use std::{fs, path::Path, process::Command};

pub fn device_libraries(llvm: &Llvm) {
    for variable in ["ROCM_PATH", "HIP_DEVICE_LIB_PATH"] {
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
    let licenses = licenses::text(llvm, &folder);
    fs::write(out.join("licenses.txt"), licenses).expect("OUT_DIR is writable");
    println!(
        "cargo::metadata=licenses={}",
        out.join("licenses.txt").display()
    );
}
