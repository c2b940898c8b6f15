//! What the LLVM in this process says about itself, chips, features and intrinsics.

use super::bridge::{self, Str, strings};
use llvm_sys::{core::*, target::*};
use std::{
    collections::HashMap,
    ffi::CStr,
    path::PathBuf,
    sync::{Once, OnceLock},
};

pub use bridge::{ChipFacts, mlirHsacoHostSetLlvmOption as host_set_an_option};

pub const TRIPLE: &str = "amdgcn-amd-amdhsa";
pub(super) const C_TRIPLE: &CStr = c"amdgcn-amd-amdhsa";

unsafe extern "C" {
    fn LLVMInitializeAMDGPUDisassembler();
}

/// Enough for the feature tables, and much quicker than all of the back end.
fn register_tables() {
    static ONCE: Once = Once::new();
    // SAFETY: these take nothing, and may be called again by the host.
    ONCE.call_once(|| unsafe {
        LLVMInitializeAMDGPUTargetInfo();
        LLVMInitializeAMDGPUTargetMC();
    });
}

pub(super) fn register_back_end() {
    static ONCE: Once = Once::new();
    register_tables();
    // SAFETY: as above.
    ONCE.call_once(|| unsafe {
        LLVMInitializeAMDGPUTarget();
        LLVMInitializeAMDGPUAsmPrinter();
        LLVMInitializeAMDGPUAsmParser();
        LLVMInitializeAMDGPUDisassembler();
    });
}

pub fn version() -> String {
    let (mut major, mut minor, mut patch) = (0, 0, 0);
    // SAFETY: it writes three integers.
    unsafe { LLVMGetVersion(&mut major, &mut minor, &mut patch) };
    format!("{major}.{minor}.{patch}")
}

/// The file that LLVM's code was loaded from.
pub fn library_path() -> Option<PathBuf> {
    let path = strings(|sink| bridge::mlirHsacoLlvmLibraryPath(sink)).pop()?;
    // The program itself has no name there.
    if path.is_empty() {
        std::env::current_exe().ok()
    } else {
        Some(path.into())
    }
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
    FEATURES.get_or_init(|| strings(|sink| bridge::mlirHsacoListFeatures(sink)))
}

/// The features that are on for a chip, with a feature string on top. LLVM complains on standard
/// error of names that it does not know.
pub fn enabled_features(chip: &str, features: &str) -> Vec<String> {
    register_tables();
    strings(|sink| bridge::mlirHsacoListEnabledFeatures(Str::new(chip), Str::new(features), sink))
}

/// The features that front ends record for a chip.
pub fn front_end_features(chip: &str) -> Vec<String> {
    strings(|sink| bridge::mlirHsacoListFrontEndFeatures(Str::new(chip), sink))
}

/// What clang's builtin for an intrinsic needs: features joined by `,` (and) and `|` (or).
pub fn intrinsic_requirement(intrinsic: &str) -> Option<&'static str> {
    // The back end also builds these from the mixed-sign instructions, though clang has no such rule.
    if matches!(intrinsic, "llvm.amdgcn.sdot4" | "llvm.amdgcn.sdot8") {
        return Some("dot1-insts|dot8-insts");
    }
    static TABLE: OnceLock<HashMap<String, String>> = OnceLock::new();
    let table = TABLE.get_or_init(|| {
        let rows = strings(|sink| bridge::mlirHsacoListBuiltins(sink));
        // LLVM names no builtin for an overloaded intrinsic, but the two are spelt alike.
        (rows.as_chunks().0.iter())
            .map(
                |[builtin, intrinsic, features]| match intrinsic.is_empty() {
                    true => (builtin.replace("__builtin_", "llvm_"), features.clone()),
                    false => (intrinsic.replace('.', "_"), features.clone()),
                },
            )
            .collect()
    });
    table.get(&intrinsic.replace('.', "_")).map(String::as_str)
}

/// The major version of the LLVM that the host program came with, if it is not ours.
pub fn foreign_host_version() -> Option<u32> {
    // LLVM 16 and later have this function, and the host's comes first in the search.
    // SAFETY: it has had this signature since then.
    let major = unsafe {
        let function = libc::dlsym(libc::RTLD_DEFAULT, c"LLVMGetVersion".as_ptr());
        let function: Option<unsafe extern "C" fn(*mut u32, *mut u32, *mut u32)> =
            std::mem::transmute(function);
        let (mut major, mut minor, mut patch) = (0, 0, 0);
        function?(&mut major, &mut minor, &mut patch);
        major
    };
    (major.to_string() != env!("LLVM_MAJOR")).then_some(major)
}
