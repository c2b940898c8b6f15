//! Compiles the C++ bridge, and fingerprints this crate's sources for the cache key.

use build_support::{Llvm, files_under};
use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
};

fn main() {
    let mut build = Llvm::find().cxx_build();
    let mut fingerprint = DefaultHasher::new();
    for folder in ["bridge", "src"] {
        println!("cargo::rerun-if-changed={folder}");
        build.files(files_under(folder, &["cpp"]));
        for path in files_under(folder, &["rs", "cpp", "h"]) {
            let source = fs::read(path).expect("the sources are readable");
            source.hash(&mut fingerprint);
        }
    }
    println!(
        "cargo::rustc-env=SOURCE_FINGERPRINT={:x}",
        fingerprint.finish()
    );
    build
        // The fortified `siglongjmp` refuses to jump between stacks.
        .flag("-U_FORTIFY_SOURCE")
        .compile("mlir_hsaco_llvm_bridge");
}
