//! Never compiling the same thing twice: bytes by key, in memory and on disk.

mod disk;
mod lookup;
mod memory;

pub use disk::{DiskCache, DiskUsage};
pub use lookup::{Cache, CacheStatistics, Lookup};
pub use memory::{Turn, wait_for_turn};

/// The hash of all that an entry was made from.
pub type Key = blake3::Hash;

/// What an entry holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A code object, or the object file of a part.
    Result,
    /// What is known of a front end's source, so that it need not be lowered or translated.
    Manifest,
}
