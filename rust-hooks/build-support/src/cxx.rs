//! Compiling C++ against LLVM.

use crate::{
    files::{files_under, hash_contents, out_dir},
    layout::layout_checks,
    llvm::Llvm,
};
use std::{
    fs,
    path::{Path, PathBuf},
};

impl Llvm {
    /// A C++ build whose code can be linked with this LLVM's.
    pub fn cxx_build(&self) -> cc::Build {
        let mut build = cc::Build::new();
        let mut folders = self.sibling_includes();
        for flag in self.ask("--cxxflags").split_whitespace() {
            match flag.strip_prefix("-I") {
                Some(folder) => folders.push(folder.into()),
                None => _ = build.flag(flag),
            }
        }
        // LLVM's headers count as the system's, so that warnings are about our code alone.
        for folder in folders {
            build.flag(format!("-isystem{}", folder.display()));
        }
        if self.ask("--assertion-mode") == "OFF" {
            build.define("NDEBUG", None);
        }
        // Nearly all of its time is spent in LLVM, and it compiles much faster at this level. With
        // the same flags for every profile, ccache serves them all.
        build.cpp(true).opt_level(1).debug(false);
        build.flag("-fvisibility-inlines-hidden");
        build
    }

    /// In a build tree, each project has a folder of headers among the sources, and one of
    /// generated ones. llvm-config lists only LLVM's.
    fn sibling_includes(&self) -> Vec<PathBuf> {
        let (sources, objects) = (self.ask("--includedir"), self.ask("--obj-root"));
        let mut folders = Vec::new();
        for project in ["mlir", "lld"] {
            let generated = Path::new(&objects).join(format!("tools/{project}/include"));
            if generated.is_dir() {
                folders.push(Path::new(&sources).join(format!("../../{project}/include")));
                folders.push(generated);
            }
        }
        folders
    }

    /// Fails the build unless each `#[repr(C)]` type in the folder `sources` has a twin in
    /// `namespace`, declared by `header`.
    pub fn check_layouts(&self, sources: &str, header: &str, namespace: &str) {
        let checks = layout_checks(sources, header, namespace);
        let mut build = self.cxx_build();
        build.include("src").file(&checks);
        // It has only to compile, so it is not linked.
        self.unless_done("layout-checks", &build, &[checks], || {
            build.compile_intermediates();
        });
    }

    /// Compiles the sources as one translation unit, and links that. Most of the time goes on LLVM's
    /// headers, so this is four times as fast as a unit for each.
    pub fn compile_as_one(&self, mut build: cc::Build, sources: &[PathBuf], library: &str) {
        let (last, others) = sources.split_last().expect("there are sources");
        for source in others {
            build.flag("-include").flag(source);
        }
        build.file(last);
        if !self.unless_done(library, &build, sources, || build.compile(library)) {
            println!("cargo::rustc-link-lib=static={library}");
            println!("cargo::rustc-link-search=native={}", out_dir().display());
            println!("cargo::rustc-link-lib=stdc++");
        }
    }

    /// Runs `step`, unless it has run with this LLVM, these flags, these sources and the crate's
    /// headers as they are now. Cargo runs a build script again after each edit to a Rust file that
    /// the cache key covers. Returns whether the step ran.
    pub fn unless_done(
        &self,
        name: &str,
        build: &cc::Build,
        sources: &[PathBuf],
        step: impl FnOnce(),
    ) -> bool {
        let mut inputs = [sources, &[self.tool("llvm-config")]].concat();
        for folder in ["src", "bridge"].map(Path::new) {
            if folder.is_dir() {
                inputs.extend(files_under(folder, &["h"]));
            }
        }
        let command = build.get_compiler().to_command();
        let stamp = format!("{command:?} {}", hash_contents(&inputs));
        let path = out_dir().join(format!("{name}.stamp"));
        if fs::read_to_string(&path).is_ok_and(|earlier| earlier == stamp) {
            return false;
        }
        _ = fs::remove_file(&path);
        step();
        fs::write(path, stamp).expect("OUT_DIR is writable");
        true
    }
}
