//! Compiles the C++ sources, and fingerprints all sources for the cache key.

use build_support::{Llvm, files_under, layout_checks, set_fingerprint};

fn main() {
    println!("cargo::rerun-if-changed=src");
    Llvm::find()
        .cxx_build()
        .include("src")
        // The fortified `siglongjmp` refuses to jump between stacks.
        .flag("-U_FORTIFY_SOURCE")
        .files(files_under("src", &["cpp"]))
        .file(layout_checks(
            "src",
            "src/llvm/bridge/Requests.h",
            "mlir_hsaco",
        ))
        .compile("mlir_hsaco_llvm_bridge");

    set_fingerprint(&files_under("src", &["rs", "cpp", "h"]));
}
