//! The commands `info`, `chips` and `cache`.

use crate::command::display::terminal;
use mlir_hsaco_core::{
    DiskCache, Installation, Options, Result,
    internal::{LICENSES, chips_and_products},
};

const NO_CACHE: &str = "there is no disk cache. Give --cache-dir, or set MLIR_HSACO_CACHE_DIR";
const NO_GPU: &str = "no AMD GPU was found. Compiling needs none: give --chip";

pub fn show_info(options: &Options) -> Result<()> {
    let found = Installation::find(options);
    let mut llvm = found.llvm_version;
    match found.llvm_library {
        Some(library) => llvm += &format!(" ({})", library.display()),
        None => llvm += " (static)",
    }
    let libraries = found
        .device_libraries
        .map(|folder| folder.display().to_string());
    let gpus = if found.gpus.is_empty() {
        Err(NO_GPU.into())
    } else {
        Ok(found.gpus.join(", "))
    };
    let cache = match DiskCache::from_options(options) {
        Some(cache) => describe_cache(&cache),
        None => Err(NO_CACHE.into()),
    };

    let lines = [
        ("mlir-hsaco", Ok(env!("CARGO_PKG_VERSION").into())),
        ("LLVM", Ok(llvm)),
        ("device libraries", libraries),
        ("GPUs", gpus),
        ("cache", cache),
    ];
    let mut text = String::new();
    for (name, value) in lines {
        let value = value.unwrap_or_else(|reason| format!("missing: {reason}"));
        text += &format!("{name:18}{value}\n");
    }
    terminal::print(text.as_bytes())
}

pub fn show_chips() -> Result<()> {
    let mut text = String::new();
    for (chip, products) in chips_and_products() {
        text += format!("{chip:17}{}", products.join(", ")).trim_end();
        text.push('\n');
    }
    terminal::print(text.as_bytes())
}

pub fn show_licenses() -> Result<()> {
    if LICENSES.is_empty() {
        return Err("this build is not self-contained, and carries no device libraries".into());
    }
    terminal::print(LICENSES.as_bytes())
}

pub fn show_cache(options: &Options) -> Result<()> {
    let cache = DiskCache::from_options(options).ok_or(NO_CACHE)?;
    let line = describe_cache(&cache)? + "\n";
    terminal::print(line.as_bytes())
}

pub fn clear_cache(options: &Options) -> Result<()> {
    let cache = DiskCache::from_options(options).ok_or(NO_CACHE)?;
    cache
        .clear()
        .map_err(|error| format!("cannot clear '{}': {error}", cache.folder().display()))?;
    show_cache(options)
}

fn describe_cache(cache: &DiskCache) -> Result<String, String> {
    let folder = cache.folder().display();
    let usage = cache
        .usage()
        .map_err(|error| format!("cannot read the cache folder '{folder}': {error}"))?;
    let entries = match usage.entries {
        1 => "1 entry".into(),
        count => format!("{count} entries"),
    };
    let (bytes, limit) = (usage.bytes, cache.limit());
    Ok(format!("{folder}: {entries}, {bytes} of {limit} bytes"))
}
