//! The ways in.

pub mod compile;
#[cfg(feature = "melior")]
pub mod melior;
pub mod passes;
mod plugin;
