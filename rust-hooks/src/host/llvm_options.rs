//! LLVM's command-line options. They are global, and a host may set one at any time.

use crate::support::ffi::{Sink, strings};

unsafe extern "C" {
    safe fn mlirHsacoListSetOptions(sink: Sink) -> bool;
}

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
        let mut settings = strings(|sink| are_known = mlirHsacoListSetOptions(sink));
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
