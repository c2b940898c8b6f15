//! Compiles the C++ sources, and fingerprints all sources for the cache key.

#[path = "build/carry.rs"]
mod carry;
#[path = "build/licenses.rs"]
mod licenses;
#[path = "src/config/rocm.rs"]
mod rocm;

use build_support::{Llvm, files_under, out_dir, output_of, run, set_fingerprint};
use std::fs;

fn main() {
    println!("cargo::rerun-if-changed=src");
    let llvm = Llvm::find();
    llvm.check_layouts("src", "src/llvm/bridge/Requests.h", "mlir_hsaco");
    let mut build = llvm.cxx_build();
    // The fortified `siglongjmp` refuses to jump between stacks.
    build.include("src").flag("-U_FORTIFY_SOURCE");
    if cfg!(feature = "self-contained") {
        build.define("MLIR_HSACO_SELF_CONTAINED", None);
    }
    let sources = files_under("src", &["cpp"]);
    llvm.compile_as_one(build, &sources, "mlir_hsaco_llvm_bridge");

    let mut inputs = files_under("src", &["rs", "cpp", "h", "txt"]);
    // A static LLVM is no file at run time, so what would be asked of that file is settled now.
    if llvm.is_static {
        inputs.extend(llvm.archives("libLLVM"));
        let source = ["ListOptions.cpp".into()];
        println!("cargo::rerun-if-changed=ListOptions.cpp");
        llvm.unless_done("options", &llvm.cxx_build(), &source, || {
            list_options(&llvm)
        });
    }
    set_fingerprint(&inputs);
    if cfg!(feature = "self-contained") {
        carry::device_libraries(&llvm);
    }
}

/// Builds and runs a program that has nothing but LLVM's own command-line options.
fn list_options(llvm: &Llvm) {
    let program = out_dir().join("list-options");
    let script = llvm.write_linker_script("list_options", &[]);
    let mut compiler = llvm.cxx_build().get_compiler().to_command();
    run(compiler
        .arg("ListOptions.cpp")
        .arg(script)
        .arg("-o")
        .arg(&program));
    let names = output_of(&program, [""; 0]);
    fs::write(out_dir().join("llvm-options.txt"), names).expect("OUT_DIR is writable");
    fs::remove_file(program).expect("OUT_DIR is writable");
}
