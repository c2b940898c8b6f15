//! Which LLVM we are built against. The workspace's version of llvm-sys chooses it, and no other
//! Rust source names it.

use std::{
    env,
    ffi::OsStr,
    path::{Path, PathBuf},
    process::{self, Command},
};

/// The LLVM that llvm-sys links.
pub struct Llvm {
    config: PathBuf,
    /// Its major version.
    pub major: u32,
}

impl Llvm {
    /// For the build script of a crate that depends on llvm-sys directly. It gives that crate the
    /// major version as `env!("LLVM_MAJOR")`, or ends the build if there is no LLVM.
    pub fn find() -> Self {
        let found = env::vars_os().find_map(|(name, config)| {
            let name = name.to_str()?.strip_prefix("DEP_LLVM_")?;
            Some(Self {
                major: name.strip_suffix("_CONFIG_PATH")?.parse().ok()?,
                config: config.into(),
            })
        });
        let Some(llvm) = found else {
            stop("no LLVM was found that suits llvm-sys: put its llvm-config on PATH");
        };
        println!("cargo::rustc-env=LLVM_MAJOR={}", llvm.major);
        llvm
    }

    fn ask(&self, question: &str) -> String {
        output_of(&self.config, [question])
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
            stop(&format!(
                "{file_name} is not in {libdir}: install {package}-{major}-dev"
            ));
        }
        path
    }

    /// A C++ build whose code can be linked with this LLVM's.
    pub fn cxx_build(&self) -> cc::Build {
        let mut build = cc::Build::new();
        build.cpp(true);
        for flag in self.ask("--cxxflags").split_whitespace() {
            // LLVM's headers count as the system's, so that warnings are about our code alone.
            match flag.strip_prefix("-I") {
                Some(folder) => build.flag(format!("-isystem{folder}")),
                None => build.flag(flag),
            };
        }
        if self.ask("--assertion-mode") == "OFF" {
            build.define("NDEBUG", None);
        }
        build.flags(["-fvisibility-inlines-hidden", "-g0"]);
        build
    }
}

/// What a program prints. It must succeed.
pub fn output_of(program: &Path, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> String {
    let mut command = Command::new(program);
    match command.args(arguments).output() {
        Ok(output) if output.status.success() => {
            String::from_utf8_lossy(&output.stdout).trim().to_owned()
        }
        failure => panic!("{command:?} failed: {failure:?}"),
    }
}

/// Fails the build with this message alone, and no panic's noise around it.
fn stop(message: &str) -> ! {
    println!("cargo::error={message}");
    process::exit(0)
}
