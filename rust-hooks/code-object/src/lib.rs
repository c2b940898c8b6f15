//! Reads AMD GPU code objects: the ELF file, its metadata, and clang offload bundles of them.
//!
//! It needs no LLVM, so that the compiler and the launch runtime can share it. No input is
//! trusted: damaged bytes give an [`Error`].

mod bundle;
mod elf;
mod error;
mod merge;
mod metadata;
mod note;
mod segments;

pub use bundle::{bundle, is_bundle, unbundle};
pub use elf::{Elf, Symbol};
pub use error::{Error, Result};
pub use merge::merge_metadata;
pub use metadata::{ArgumentMetadata, KernelMetadata, Metadata};
pub use segments::loader_metadata;
