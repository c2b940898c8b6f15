//! Compiles the C++ bridge, and links MLIR so that the process has one copy of it and of LLVM.

use build_support::{Llvm, files_under, layout_checks, out_dir};
use std::{env, fs, path::Path};

const NAMESPACE: &str = "mlir_hsaco::mlir_bridge";

fn main() {
    println!("cargo::rerun-if-changed=bridge");
    let llvm = Llvm::find();
    let mlir = llvm.library("libMLIR.so", "libmlir");
    llvm.cxx_build()
        // Nearly all of its time is spent in MLIR, and it compiles much faster so.
        .opt_level(1)
        .files(files_under("bridge", &["cpp"]))
        .file(layout_checks("src/mlir", "bridge/Types.h", NAMESPACE))
        .compile("mlir_hsaco_mlir_bridge");

    let (libdir, out) = (llvm.libdir(), out_dir());
    // If mlir-sys links MLIR statically, its archives come earlier and the linker drops these two.
    link_by_path(&llvm, &mlir, &out);
    println!("cargo::rustc-link-lib=MLIR");
    // mlir-sys lists LLVM's archives. This comes before them, so the linker takes nothing from them.
    println!("cargo::rustc-link-lib=LLVM");
    if env::var_os("CARGO_FEATURE_MELIOR").is_some() && !libdir.join("libMLIR-C.so").exists() {
        stand_in_for_c_api(&libdir, &out);
    }
}

/// MLIR's folder is not on the loader's path, and cargo passes no rpath on to dependent crates.
/// Linking with a stub whose soname is the library's whole path has the same effect.
fn link_by_path(llvm: &Llvm, library: &Path, out: &Path) {
    let library = library.canonicalize().expect("it exists");
    let source = out.join("stub.cpp");
    // `mlir::emitError(Location)`: the bridge refers to it, which keeps the stub in the link.
    fs::write(
        &source,
        r#"extern "C" void _ZN4mlir9emitErrorENS_8LocationE() {}"#,
    )
    .expect("OUT_DIR is writable");
    let status = llvm
        .cxx_build()
        .get_compiler()
        .to_command()
        .args(["-shared", "-nostdlib", "-Xlinker", "-soname", "-Xlinker"])
        .arg(library)
        .arg(source)
        .arg("-o")
        .arg(out.join("libmlir_hsaco_mlir_path.so"))
        .status();
    assert!(
        status.is_ok_and(|status| status.success()),
        "cannot build the stub"
    );
    println!("cargo::rustc-link-lib=mlir_hsaco_mlir_path");
}

/// mlir-sys wants a shared `libMLIR-C.so`, which Debian lacks. A linker script serves.
fn stand_in_for_c_api(libdir: &Path, out: &Path) {
    let mut archives = files_under(libdir, &["a"]);
    archives.retain(|path| {
        path.file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"libMLIRCAPI"))
    });
    let quoted: Vec<_> = archives
        .iter()
        .map(|path| format!("\"{}\"", path.display()))
        .collect();
    let script = format!("GROUP({} -lMLIR -lLLVM)\n", quoted.join(" "));
    fs::write(out.join("libMLIR-C.so"), script).expect("OUT_DIR is writable");
}
