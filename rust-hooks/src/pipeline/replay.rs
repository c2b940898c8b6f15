//! The start of a dump: the input, and a command that compiles it again.

use super::Configuration;
use crate::{
    config::Options,
    libraries::BUILT_IN,
    llvm::{Format, Module},
    stages::{Dump, Snapshot},
    support::Result,
};
use std::path::{self, PathBuf};

const INPUT: &str = "0-input.bc";
/// The options that say where results go, and so have no place in a replay.
const OUTPUT_OPTIONS: [&str; 5] = [
    "dump-dir",
    "report-dir",
    "cache-dir",
    "bundle",
    "gpu-binary-annotation",
];

pub fn begin_dump(stem: &str, configuration: &Configuration, input: &mut Module) -> Result<Dump> {
    let Some(parent) = configuration.options.dump_dir() else {
        return Ok(Dump::Nowhere);
    };
    let dump = Dump::create(parent.join(stem))?;
    dump.file(INPUT, &input.write(Format::ExactBitcode)?)?;
    dump.module(Snapshot::Input, input)?;
    dump.file("replay.sh", script(configuration).as_bytes())?;
    Ok(dump)
}

fn script(configuration: &Configuration) -> String {
    let mut flags = String::new();
    for (name, text) in resolved_options(configuration).entries() {
        if !OUTPUT_OPTIONS.contains(&name) {
            flags += &format!(" \\\n  '--{name}={}'", text.replace('\'', r"'\''"));
        }
    }
    format!(
        "#!/bin/sh\n# Compiles this folder's input again, with the default hooks.\n\
         here=$(dirname \"$0\")\n\
         exec mlir-hsaco \"$here/{INPUT}\" -o \"$here/replay.hsaco\"{flags} \"$@\"\n"
    )
}

/// Options that mean the same in any folder and environment.
fn resolved_options(configuration: &Configuration) -> Options {
    let absolute = |path: PathBuf| path::absolute(&path).unwrap_or(path);
    let given = &configuration.options;
    let mut resolved = Options::new()
        .with_chip(configuration.chip())
        .with_cache(false)
        .with_link_bitcode(given.link_bitcode().into_iter().map(absolute));
    let found = configuration.device_libraries.clone().ok();
    if found == Some(BUILT_IN.into()) {
        resolved = resolved.with_rocm_path(BUILT_IN);
    } else if let Some(folder) = found.or(given.rocm_path()) {
        resolved = resolved.with_rocm_path(absolute(folder));
    }
    resolved.or(given)
}
