//! What enters and leaves a compilation.

pub mod advice;
mod arguments;
mod code_object;
#[allow(unsafe_code)]
mod input;
mod listings;
mod objects;
pub mod occupancy;
mod report;

pub use arguments::{Argument, ArgumentNames};
pub use code_object::{CodeObject, Provenance, bundle, decompress, unbundle};
pub use input::{Body, FrontEnd, Input, SourceKey};
pub use listings::{DYNAMIC_LDS_SIZE, FinalIr, Listings};
pub use objects::{
    CachedObject, Fallback, KernelInfo, Linkable, ModuleInfo, Relocatable, SharedObject, Spill,
};
pub use occupancy::OccupancyLimit;
pub use report::{KernelReport, Report};
