//! What tells the passes apart to MLIR.

use mlir_hsaco_core::internal::OptionInfo;

/// Which pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PassKind {
    /// `gpu-to-hsaco`.
    Attribute,
    /// `gpu-to-hsaco-binary`.
    Binary,
    /// `gpu-lower-to-hsaco`.
    Lower,
}

impl PassKind {
    /// Its name, unless it is registered under another.
    pub(crate) fn default_name(self) -> &'static str {
        match self {
            Self::Attribute => "gpu-to-hsaco",
            Self::Binary => "gpu-to-hsaco-binary",
            Self::Lower => "gpu-lower-to-hsaco",
        }
    }

    pub(super) fn anchor(self) -> &'static str {
        match self {
            Self::Attribute => "gpu.module",
            Self::Binary | Self::Lower => "builtin.module",
        }
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Attribute => "Compile a gpu.module to an AMD GPU code object, and attach it",
            Self::Binary => "Replace each gpu.module with a gpu.binary of AMD GPU code objects",
            Self::Lower => "Lower a GPU program to the LLVM dialect and AMD GPU code objects",
        }
    }

    pub(super) fn takes(self, option: &OptionInfo) -> bool {
        match option.name {
            "bundle" => self != Self::Attribute,
            "gpu-binary-annotation" => self == Self::Attribute,
            "assert-messages" | "atomic-scope" | "bare-pointers" | "check-bounds"
            | "fit-launches" | "index-bitwidth" | "relaxed-atomics" => self == Self::Lower,
            _ => true,
        }
    }
}
