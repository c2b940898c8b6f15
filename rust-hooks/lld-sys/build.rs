//! Compiles the shim, and links it with copies of lld's archives that call it
//! wherever the originals would act on the whole process.

use build_support::{Llvm, files_under, layout_checks, out_dir, output_of, set_fingerprint};
use std::{collections::BTreeSet, fs, path::PathBuf};

/// What lld calls, and the function of `src/Isolation.cpp` that it gets instead.
const REDIRECTS: &[(&str, &str)] = &[
    ("_ZN4llvm2cl25ResetAllOptionOccurrencesEv", NOTHING),
    ("_ZN4llvm13llvm_shutdownEv", NOTHING),
    ("_ZN4llvm3sys7Process4ExitEib", "mlirHsacoLldExit"),
    ("getenv", "mlirHsacoLldGetenv"),
    (
        "_ZN4llvm12MemoryBuffer7getFileERKNS_5TwineEbbbSt8optionalINS_5AlignEE",
        "mlirHsacoLldOpenInput",
    ),
    (
        "_ZN4llvm16FileOutputBuffer6createENS_9StringRefEmj",
        "mlirHsacoLldOpenOutput",
    ),
];
const NOTHING: &str = "mlirHsacoLldNothing";

fn main() {
    println!("cargo::rerun-if-changed=src");
    let llvm = Llvm::find();
    let archives = ["liblldELF.a", "liblldCommon.a"].map(|name| llvm.library(name, "liblld"));
    llvm.cxx_build()
        .files(["src/Link.cpp", "src/Isolation.cpp"])
        .file(layout_checks("src", "src/Link.h", "mlir_hsaco::lld_shim"))
        .compile("mlir_hsaco_lld_shim");

    let sources = files_under("src", &["rs", "cpp", "h"]);
    set_fingerprint(sources.iter().chain(&archives));

    let [elf, common] = archives.each_ref().map(|path| path.as_os_str());
    let listing = output_of(&llvm.tool("llvm-nm"), ["-uj".as_ref(), elf, common]);
    let imports: BTreeSet<_> = listing.lines().collect();
    let redirects = write_redirects(&imports);
    for (archive, name) in archives.iter().zip(["elf", "common"]) {
        println!("cargo::rerun-if-changed={}", archive.display());
        let copy = out_dir().join(format!("libmlir_hsaco_lld_{name}.a"));
        let arguments = [&"--redefine-syms".into(), &redirects, archive, &copy];
        output_of(&llvm.tool("llvm-objcopy"), arguments);
        println!("cargo::rustc-link-lib=static=mlir_hsaco_lld_{name}");
    }
    for (prefix, library) in [("ZSTD_", "zstd"), ("deflate", "z")] {
        if imports.iter().any(|symbol| symbol.starts_with(prefix)) {
            println!("cargo::rustc-link-lib={library}");
        }
    }
}

/// Writes the table that `llvm-objcopy --redefine-syms` takes.
fn write_redirects(imports: &BTreeSet<&str>) -> PathBuf {
    let mut table = String::new();
    for (symbol, replacement) in REDIRECTS {
        assert!(imports.contains(symbol), "this lld does not call {symbol}");
        table += &format!("{symbol} {replacement}\n");
    }
    // Registering every back end serves LTO alone. It is slow, and races with code generation.
    for symbol in imports {
        if symbol.starts_with("LLVMInitialize") {
            table += &format!("{symbol} {NOTHING}\n");
        }
    }
    let path = out_dir().join("redirects.txt");
    fs::write(&path, table).expect("OUT_DIR is writable");
    path
}
