//! What the LLVM in this process says about itself, chips, features and intrinsics.

use super::bridge;
use crate::{
    host::register_tables,
    support::ffi::{Str, strings},
};
use llvm_sys::core::LLVMGetVersion;
use std::{
    collections::HashMap,
    ffi::CStr,
    sync::{LazyLock, OnceLock},
};

pub use bridge::ChipFacts;

/// LLVM has no such table, and a build need not have clang's headers.
const INTRINSICS: &str = include_str!(concat!("intrinsics-", env!("LLVM_MAJOR"), ".txt"));

pub const TRIPLE: &str = "amdgcn-amd-amdhsa";
pub const C_TRIPLE: &CStr = c"amdgcn-amd-amdhsa";

pub fn version() -> String {
    let (mut major, mut minor, mut patch) = (0, 0, 0);
    // SAFETY: it writes three integers.
    unsafe { LLVMGetVersion(&mut major, &mut minor, &mut patch) };
    format!("{major}.{minor}.{patch}")
}

pub fn chips() -> Vec<String> {
    strings(|sink| bridge::mlirHsacoListChips(sink))
}

/// A chip's canonical name and its facts.
pub fn chip(name: &str) -> Option<(String, ChipFacts)> {
    let mut facts = ChipFacts::default();
    let mut names = strings(|sink| facts = bridge::mlirHsacoDescribeChip(Str::new(name), sink));
    Some((names.pop()?, facts))
}

pub fn features() -> &'static [String] {
    static FEATURES: OnceLock<Vec<String>> = OnceLock::new();
    register_tables();
    // SAFETY: the tables are registered.
    FEATURES.get_or_init(|| strings(|sink| unsafe { bridge::mlirHsacoListFeatures(sink) }))
}

/// The features that are on for a chip, with a feature string on top. LLVM complains on standard
/// error of names that it does not know.
pub fn enabled_features(chip: &str, features: &str) -> Vec<String> {
    register_tables();
    let (chip, features) = (Str::new(chip), Str::new(features));
    // SAFETY: the tables are registered.
    strings(|sink| unsafe { bridge::mlirHsacoListEnabledFeatures(chip, features, sink) })
}

/// The features that front ends record for a chip.
pub fn front_end_features(chip: &str) -> Vec<String> {
    strings(|sink| bridge::mlirHsacoListFrontEndFeatures(Str::new(chip), sink))
}

/// What an intrinsic needs: features joined by `,` (and) and `|` (or).
pub fn intrinsic_requirement(intrinsic: &str) -> Option<&'static str> {
    // The back end also builds these from the mixed-sign instructions, though clang has no such rule.
    if matches!(intrinsic, "llvm.amdgcn.sdot4" | "llvm.amdgcn.sdot8") {
        return Some("dot1-insts|dot8-insts");
    }
    static TABLE: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let rows = INTRINSICS.lines().filter(|line| !line.starts_with('#'));
        let mut table = HashMap::new();
        for (features, names) in rows.filter_map(|row| row.split_once(": ")) {
            table.extend(names.split(' ').map(|name| (name, features)));
        }
        table
    });
    TABLE.get(intrinsic.strip_prefix("llvm.amdgcn.")?).copied()
}
