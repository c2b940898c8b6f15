//! What the user asks for: options, the chip that they resolve to, and where ROCm is.

mod options;
pub mod rocm;
mod target;

#[cfg(test)]
pub use options::tests::{TEXTS, random_options};
pub use options::{
    AtomicScope, FitLaunches, FpContract, NoRecurse, OnSpill, OptionInfo, OptionKind, Options,
    Schedule, WavesPerEu, check_level,
};
pub use target::{
    Limits, MAX_WORK_GROUP_SIZE, Target, check_triple, chip_in_triple, chips_and_products,
    default_chip, detected_chips, features, is_hsa_triple, stated_chip,
};

/// For when no chip is given, stated or found.
pub const FALLBACK_CHIP: &str = "gfx900";
