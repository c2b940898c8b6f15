//! From the usual dialects to LLVM and ROCDL.

mod pipelines;
mod unlowered;

pub use pipelines::{lower, outline_launches};
pub use unlowered::{check_lowered, is_lowered};
