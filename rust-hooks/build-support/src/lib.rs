//! What the build scripts of `mlir-hsaco` share. It has no stable interface of its own.

mod files;
mod layout;
mod llvm;

pub use files::{files_under, out_dir, set_fingerprint};
pub use layout::layout_checks;
pub use llvm::{Llvm, output_of};
