//! Compiles the C++ sources, and fingerprints all sources for the cache key.

use build_support::{Llvm, files_under, layout_checks};
use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
};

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

    let mut hasher = DefaultHasher::new();
    for path in files_under("src", &["rs", "cpp", "h"]) {
        let source = fs::read(path).expect("the sources are readable");
        source.hash(&mut hasher);
    }
    println!("cargo::rustc-env=SOURCE_FINGERPRINT={:x}", hasher.finish());
}
