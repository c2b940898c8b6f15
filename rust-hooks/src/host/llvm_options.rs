//! LLVM's command-line options. They are global, and a host may set one at any time.

use crate::support::ffi::{Sink, Str, strings};

unsafe extern "C" {
    safe fn mlirHsacoListSetOptions(own_names: Str, sink: Sink) -> bool;
}

/// A static LLVM's options lie among the host's, so the build lists them. A shared one's are known
/// by their addresses.
#[cfg(llvm_static)]
const OWN_NAMES: &str = include_str!(concat!(env!("OUT_DIR"), "/llvm-options.txt"));
#[cfg(not(llvm_static))]
const OWN_NAMES: &str = "";

/// The options that LLVM itself defines and that the host has set.
#[derive(Clone, Hash, PartialEq)]
pub enum LlvmOptions {
    /// Each one's `NAME=VALUE`.
    Known(Vec<String>),
    /// One is of a type whose value cannot be read back.
    Unknown,
}

impl LlvmOptions {
    pub fn now() -> Self {
        let mut are_known = false;
        let mut settings =
            strings(|sink| are_known = mlirHsacoListSetOptions(Str::new(OWN_NAMES), sink));
        settings.sort();
        if are_known {
            Self::Known(settings)
        } else {
            Self::Unknown
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Known(settings) if settings.is_empty())
    }

    /// Whether what was made under these options is right now too.
    pub fn still_hold(&self) -> bool {
        *self != Self::Unknown && *self == Self::now()
    }
}
