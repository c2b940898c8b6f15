//! Linking LLVM and MLIR statically.

use crate::{files::out_dir, llvm::Llvm, process::stop};
use std::{fs, path::PathBuf};

impl Llvm {
    /// Its archives whose names start so.
    pub fn archives(&self, prefix: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.libdir()).expect("LLVM's libraries can be listed");
        let mut archives = Vec::new();
        for entry in entries.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(prefix) && name.ends_with(".a") {
                archives.push(entry.path());
            }
        }
        if archives.is_empty() {
            stop(&format!(
                "{} has no {prefix}*.a to link",
                self.libdir().display()
            ));
        }
        archives.sort();
        archives
    }

    /// Writes a linker script that offers `more` and all of LLVM's archives. The linker takes only
    /// what is used, so no other target or dialect has to be there.
    pub fn write_linker_script(&self, name: &str, more: &[PathBuf]) -> PathBuf {
        let archives = quoted(&[more, &self.archives("libLLVM")].concat());
        let system = self.ask("--link-static --system-libs support");
        let path = out_dir().join(format!("lib{name}.so"));
        let script = format!("GROUP({archives} AS_NEEDED({system}))\n");
        fs::write(&path, script).expect("OUT_DIR is writable");
        path
    }

    /// Has dependent crates link such a script. To cargo it is a shared library, so it is neither
    /// copied into each crate nor put in a static library.
    pub fn link_archives(&self, name: &str, more: &[PathBuf]) {
        self.write_linker_script(name, more);
        println!("cargo::rustc-link-search=native={}", out_dir().display());
        println!("cargo::rustc-link-lib=dylib={name}");
    }

    /// Has dependent crates take the archives of what LLVM needs from the system, whoever asks for
    /// those libraries. The linker finds a script of each shared one's name first.
    pub fn prefer_system_archives(&self) {
        let folder = out_dir().join("system");
        fs::create_dir_all(&folder).expect("OUT_DIR is writable");
        for name in ["stdc++", "z", "zstd"] {
            let script = format!("INPUT(-l:lib{name}.a)\n");
            fs::write(folder.join(format!("lib{name}.so")), script).expect("OUT_DIR is writable");
        }
        println!("cargo::rustc-link-search=native={}", folder.display());
    }
}

/// The paths, as a linker script takes them.
pub fn quoted(paths: &[PathBuf]) -> String {
    let quoted: Vec<_> = paths
        .iter()
        .map(|it| format!("\"{}\"", it.display()))
        .collect();
    quoted.join(" ")
}
