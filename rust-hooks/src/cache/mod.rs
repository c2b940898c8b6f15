//! Never compiling the same thing twice: bytes by key, in memory and on disk.

mod disk;
mod lookup;
mod memory;

pub use disk::{DiskCache, DiskUsage};
pub use lookup::{Cache, CacheStatistics, Lookup};

/// The hash of all that an entry was made from.
pub type Key = blake3::Hash;
