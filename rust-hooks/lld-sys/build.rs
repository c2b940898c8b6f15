//! Compiles the shim, and links it with copies of lld's archives that call it
//! wherever the originals would act on the whole process. The copies have a namespace of their
//! own, so that a host can link its lld too.

use build_support::{Llvm, files_under, out_dir, output_of, set_fingerprint};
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
const NAMESPACE: &str = "mlir_hsaco_lld";

fn main() {
    println!("cargo::rerun-if-changed=src");
    let llvm = Llvm::find();
    let archives = ["liblldELF.a", "liblldCommon.a"].map(|name| llvm.library(name, "liblld"));
    llvm.check_layouts("src", "src/Link.h", "mlir_hsaco::lld_shim");
    let mut build = llvm.cxx_build();
    build.define("lld", NAMESPACE);
    llvm.compile_as_one(build, &files_under("src", &["cpp"]), "mlir_hsaco_lld_shim");

    let sources = files_under("src", &["rs", "cpp", "h"]);
    set_fingerprint(&[&sources[..], &archives].concat());

    let [elf, common] = archives.each_ref().map(|path| path.as_os_str());
    let [undefined, defined] = ["--undefined-only", "--defined-only"].map(|kind| {
        output_of(
            &llvm.tool("llvm-nm"),
            ["-j".as_ref(), kind.as_ref(), elf, common],
        )
    });
    let defined: BTreeSet<_> = defined.lines().collect();
    let imports: BTreeSet<_> = undefined
        .lines()
        .filter(|it| !defined.contains(it))
        .collect();
    let redirects = write_redirects(&imports, &defined);
    for (archive, name) in archives.iter().zip(["elf", "common"]) {
        let copy = out_dir().join(format!("libmlir_hsaco_lld_{name}.a"));
        fs::write(&copy, fs::read(archive).expect("it is readable")).expect("OUT_DIR is writable");
        // It defines `BitcodeCompiler`.
        output_of(
            &llvm.tool("llvm-ar"),
            ["d".as_ref(), copy.as_os_str(), "LTO.cpp.o".as_ref()],
        );
        let arguments = [&"--redefine-syms".into(), &redirects, &copy];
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
fn write_redirects(imports: &BTreeSet<&str>, defined: &BTreeSet<&str>) -> PathBuf {
    let mut table = String::new();
    for (symbol, replacement) in REDIRECTS {
        assert!(imports.contains(symbol), "this lld does not call {symbol}");
        table += &format!("{symbol} {replacement}\n");
    }
    // lld gets no bitcode from us. Registering every back end for it is slow and races with code
    // generation, and a static link would take in all of them.
    for symbol in imports {
        let prefixes = ["LLVMInitialize", "_ZN4llvm3lto", "_ZNK4llvm3lto"];
        if prefixes.iter().any(|prefix| symbol.starts_with(prefix)) {
            table += &format!("{symbol} {NOTHING}\n");
        }
    }
    for symbol in defined.iter().filter(|it| it.contains("3lld")) {
        let renamed = match symbol.strip_prefix("_ZN3lld3elf15BitcodeCompiler") {
            Some("7compileEv") => "mlirHsacoLldCompileNoBitcode".into(),
            Some(_) => NOTHING.into(),
            None => symbol.replace("3lld", &format!("{}{NAMESPACE}", NAMESPACE.len())),
        };
        table += &format!("{symbol} {renamed}\n");
    }
    let path = out_dir().join("redirects.txt");
    fs::write(&path, table).expect("OUT_DIR is writable");
    path
}
