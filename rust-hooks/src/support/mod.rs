//! Plumbing that knows nothing of LLVM or of GPUs.

mod diagnostic;
mod digest;
mod error;
#[allow(unsafe_code)]
pub mod ffi;
mod files;
mod graph;
mod lists;
mod sync;
mod text;

pub use diagnostic::{Diagnostic, Severity};
pub use digest::{Digest, digest_of};
pub use error::{Error, Result};
pub use files::{PARTIAL_SUFFIX, file_stem, replace_file, write_whole};
pub use graph::{Groups, reachable, try_reachable};
pub use lists::without_repeats;
pub use sync::lock;
pub use text::{abridge, suggestion};
