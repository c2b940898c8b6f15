//! Names the library, and has it use whichever MLIR its host has loaded.

use build_support::Llvm;

fn main() {
    let llvm = Llvm::find();
    llvm.check_layouts("src", "src/Handles.h", "mlir_hsaco");
    // Threads keep our destructors, and the panic hook our code.
    println!("cargo::rustc-link-arg=-Wl,-z,nodelete");
    if cfg!(feature = "self-contained") {
        println!("cargo::rustc-link-arg=-Wl,-soname,libmlir_hsaco_c.so");
    }
    if llvm.is_static {
        return;
    }

    let libdir = llvm.libdir();
    // First in the link, so that MLIR is needed by its soname and not by its path.
    println!("cargo::rustc-link-lib=MLIR");
    println!("cargo::rustc-link-arg=-Wl,-rpath,{}", libdir.display());
    println!("cargo::rustc-link-arg=-Wl,-soname,libmlir_hsaco.so");
    // Like LLVM's own libraries. Most of what lld imports is never called.
    println!("cargo::rustc-link-arg=-Wl,-z,lazy");
}
