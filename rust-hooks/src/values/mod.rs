//! What enters and leaves a compilation.

pub mod advice;
mod arguments;
mod code_object;
#[allow(unsafe_code)]
mod input;
mod objects;
mod occupancy;
mod report;

pub use arguments::{Argument, ArgumentNames};
pub use code_object::{CodeObject, Provenance, bundle, unbundle};
pub use input::{Executor, Input};
pub use objects::{KernelInfo, Listings, ModuleInfo, Relocatable, SharedObject, Spill};
pub use occupancy::OccupancyLimit;
pub use report::{KernelReport, Report};
