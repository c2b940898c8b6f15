//! Which LLVM we are built against. The crate `mlir-hsaco-llvm-sys` chooses it, by its features,
//! and the others ask that one.

use crate::process::{output_of, stop};
use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

/// An installation of LLVM, or its build tree.
pub struct Llvm {
    config: PathBuf,
    /// Its major version.
    pub major: u32,
    /// Whether its archives are linked, and not its shared libraries.
    pub is_static: bool,
}

impl Llvm {
    /// Looks where llvm-sys does, and tells the dependent crates. It ends the build if there is no
    /// LLVM of that version.
    pub fn choose(major: u32, is_static: bool) -> Self {
        let prefix_variable = format!("LLVM_SYS_{major}1_PREFIX");
        println!("cargo::rerun-if-env-changed={prefix_variable}");
        // llvm-sys says which it has taken, if it does the linking.
        let candidates = if let Some(config) = env::var_os(format!("DEP_LLVM_{major}_CONFIG_PATH"))
        {
            vec![config.into()]
        } else if let Some(prefix) = env::var_os(&prefix_variable) {
            vec![Path::new(&prefix).join("bin/llvm-config")]
        } else {
            vec![format!("llvm-config-{major}").into(), "llvm-config".into()]
        };
        let has_version = |config: &PathBuf| {
            let answer = Command::new(config).arg("--version").output();
            answer.is_ok_and(|it| it.stdout.starts_with(format!("{major}.").as_bytes()))
        };
        let Some(config) = candidates.into_iter().find(has_version) else {
            stop(&format!(
                "LLVM {major} was not found: put its llvm-config on PATH, or set {prefix_variable}. \
                 mlir-hsaco takes LLVM 22 by default, and 23 with its feature llvm-23"
            ));
        };
        println!("cargo::metadata=config={}", config.display());
        println!("cargo::metadata=major={major}");
        println!("cargo::metadata=static={is_static}");
        Self {
            config,
            major,
            is_static,
        }
    }

    /// For the build script of a crate that depends on `mlir-hsaco-llvm-sys` directly. That crate
    /// gets `env!("LLVM_MAJOR")`, `cfg(llvm = "MAJOR")` and `cfg(llvm_static)`.
    pub fn find() -> Self {
        let told = |key| {
            let value = env::var(format!("DEP_MLIR_HSACO_LLVM_{key}"));
            value.expect("the crate depends on mlir-hsaco-llvm-sys")
        };
        let llvm = Self {
            config: told("CONFIG").into(),
            major: told("MAJOR").parse().expect("it is a number"),
            is_static: told("STATIC") == "true",
        };
        println!("cargo::rustc-check-cfg=cfg(llvm, values(any()))");
        println!("cargo::rustc-check-cfg=cfg(llvm_static)");
        println!("cargo::rustc-env=LLVM_MAJOR={}", llvm.major);
        println!("cargo::rustc-cfg=llvm=\"{}\"", llvm.major);
        if llvm.is_static {
            println!("cargo::rustc-cfg=llvm_static");
        }
        llvm
    }

    /// What llvm-config answers to these flags.
    pub(crate) fn ask(&self, flags: &str) -> String {
        output_of(&self.config, flags.split(' '))
    }

    /// The folder of its libraries.
    pub fn libdir(&self) -> PathBuf {
        self.ask("--libdir").into()
    }

    /// One of its programs, such as `llvm-nm`.
    pub fn tool(&self, name: &str) -> PathBuf {
        Path::new(&self.ask("--bindir")).join(name)
    }

    /// One of its libraries. If that is missing, the build ends and names Debian's
    /// `PACKAGE-MAJOR-dev`.
    pub fn library(&self, file_name: &str, package: &str) -> PathBuf {
        let libdir = self.libdir();
        let path = libdir.join(file_name);
        if !path.exists() {
            let (libdir, major) = (libdir.display(), self.major);
            let project = package.trim_start_matches("lib");
            stop(&format!(
                "{file_name} is not in {libdir}: install {package}-{major}-dev, or build {project} \
                 with your LLVM"
            ));
        }
        path
    }
}
