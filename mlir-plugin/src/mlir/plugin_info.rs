//! What a pass plugin tells its host.

use mlir_hsaco_core::internal::foreign_host_version;
use std::ffi::{CStr, c_char};

/// `MLIR_PLUGIN_API_VERSION`.
const API_VERSION: u32 = 1;
/// No host loads a plugin of this version.
const NO_API_VERSION: u32 = 0;

/// MLIR's `PassPluginLibraryInfo`.
#[repr(C)]
pub struct PluginInfo {
    api_version: u32,
    plugin_name: *const c_char,
    plugin_version: *const c_char,
    register_pass_registry_callbacks: extern "C" fn(),
}

impl PluginInfo {
    /// `name` and `version` end with a NUL.
    pub fn new(name: &'static str, version: &'static str, register: extern "C" fn()) -> Self {
        let mut api_version = API_VERSION;
        if let Some(major) = foreign_host_version() {
            // The plugin interface has no way to say why it refuses, so this is printed.
            let ours = env!("LLVM_MAJOR");
            eprintln!("error: this plugin is built for MLIR {ours}, but its host has MLIR {major}");
            api_version = NO_API_VERSION;
        }
        Self {
            api_version,
            plugin_name: c_string(name),
            plugin_version: c_string(version),
            register_pass_registry_callbacks: register,
        }
    }
}

fn c_string(text: &'static str) -> *const c_char {
    CStr::from_bytes_until_nul(text.as_bytes())
        .unwrap_or_default()
        .as_ptr()
}
