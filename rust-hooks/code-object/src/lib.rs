//! Reads AMD GPU code objects: the ELF file, its metadata, and clang offload bundles of them.
//!
//! It needs no LLVM, so that the compiler and the launch runtime can share it. No input is
//! trusted: damaged bytes give an [`Error`].

mod bundle;
mod compressed;
mod edit;
mod elf;
mod error;
mod metadata;
mod note;
mod segments;
mod target_id;

pub use bundle::{bundle, is_bundle, unbundle};
pub use compressed::decompress;
pub use edit::{merge_metadata, remove_argument, rename_symbols};
pub use elf::{Elf, Symbol, word_at};
pub use error::{Error, Result};
pub use metadata::{ArgumentMetadata, KernelMetadata, Metadata};
pub use segments::loader_metadata;

/// A hash of this crate's sources. It rewrites objects' metadata, so a cache's key must cover it.
pub const FINGERPRINT: &str = env!("SOURCE_FINGERPRINT");
