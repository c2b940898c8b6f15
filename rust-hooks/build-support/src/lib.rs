//! What the build scripts of `mlir-hsaco` share. It has no stable interface of its own.

mod archives;
mod cxx;
mod files;
mod layout;
mod llvm;
mod process;

pub use archives::quoted;
pub use files::{files_under, out_dir, set_fingerprint};
pub use llvm::Llvm;
pub use process::{output_of, run, stop};
