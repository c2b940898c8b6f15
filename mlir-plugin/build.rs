//! Compiles the C++ bridge, links MLIR so that the process has one copy of it and of LLVM, and
//! fingerprints the sources for the cache key.

use build_support::{Llvm, files_under, out_dir, quoted, run, set_fingerprint};
use std::{env, fs, path::Path};

const NAMESPACE: &str = "mlir_hsaco::mlir_bridge";

fn main() {
    println!("cargo::rerun-if-changed=bridge");
    println!("cargo::rerun-if-changed=src");
    set_fingerprint(
        &[
            files_under("src", &["rs"]),
            files_under("bridge", &["cpp", "h"]),
        ]
        .concat(),
    );
    let llvm = Llvm::find();
    llvm.check_layouts("src/mlir", "bridge/Types.h", NAMESPACE);
    let mut sources = files_under("bridge", &["cpp"]);
    sources.retain(|path| !path.starts_with("bridge/dialects"));
    llvm.compile_as_one(llvm.cxx_build(), &sources, "mlir_hsaco_mlir_bridge");

    // A shared MLIR has every dialect anyway. A static one need not have been built with them.
    let dialects = if llvm.is_static { "Needed" } else { "All" };
    let source = format!("bridge/dialects/{dialects}.cpp").into();
    llvm.compile_as_one(llvm.cxx_build(), &[source], "mlir_hsaco_dialects");
    if llvm.is_static {
        llvm.link_archives("mlir_hsaco_mlir_archives", &llvm.archives("libMLIR"));
    } else {
        link_shared(&llvm);
    }
    if cfg!(feature = "self-contained") {
        // A program would export whatever a shared library on the linker's command line names.
        println!("cargo::rustc-link-arg-bins=-Wl,--exclude-libs,ALL");
        // Relocating LLVM's tables would take a tenth of a small compilation's time.
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}

fn link_shared(llvm: &Llvm) {
    let (libdir, out) = (llvm.libdir(), out_dir());
    let with_melior = env::var_os("CARGO_FEATURE_MELIOR").is_some();
    if with_melior && mlir_sys_bundles_llvm(llvm) {
        // GNU ld may be past that bundle when it meets our crates. What they add must come from the
        // archives too, or the shared LLVM becomes a second copy.
        llvm.link_archives("mlir_hsaco_rest_of_llvm", &[]);
    }
    // If mlir-sys links MLIR statically, its archives come earlier and the linker drops these two.
    link_by_path(llvm, &llvm.library("libMLIR.so", "libmlir"), &out);
    println!("cargo::rustc-link-lib=MLIR");
    // mlir-sys 220 lists LLVM's archives. This comes before them, so the linker takes nothing from them.
    println!("cargo::rustc-link-lib=LLVM");
    if with_melior && !libdir.join("libMLIR-C.so").exists() {
        stand_in_for_c_api(llvm, &out);
    }
}

/// Cargo runs this script again whenever it runs mlir-sys's, so both see the same variable.
fn mlir_sys_bundles_llvm(llvm: &Llvm) -> bool {
    let links_shared = env::var("MLIR_SYS_LINK_SHARED").is_ok_and(|value| value == "1");
    llvm.major >= 23 && !links_shared && llvm.libdir().join("libLLVMCore.a").exists()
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
    let (build, sources) = (llvm.cxx_build(), [source]);
    llvm.unless_done("stub", &build, &sources, || {
        run(build
            .get_compiler()
            .to_command()
            .args(["-shared", "-nostdlib", "-Xlinker", "-soname", "-Xlinker"])
            .arg(library)
            .args(&sources)
            .arg("-o")
            .arg(out.join("libmlir_hsaco_mlir_path.so")));
    });
    println!("cargo::rustc-link-lib=mlir_hsaco_mlir_path");
}

/// mlir-sys wants a shared `libMLIR-C.so`, which Debian lacks. A linker script serves.
fn stand_in_for_c_api(llvm: &Llvm, out: &Path) {
    let archives = quoted(&llvm.archives("libMLIRCAPI"));
    let script = format!("GROUP({archives} -lMLIR -lLLVM)\n");
    fs::write(out.join("libMLIR-C.so"), script).expect("OUT_DIR is writable");
}
