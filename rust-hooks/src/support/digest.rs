//! Cryptographic hashes of values.

use std::hash::{Hash, Hasher};

/// A BLAKE3 hash.
pub type Digest = [u8; 32];

/// Lets `derive(Hash)` decide what a key covers.
pub fn digest_of(value: &impl Hash) -> Digest {
    let mut bytes = Bytes(Vec::with_capacity(1024));
    value.hash(&mut bytes);
    blake3::hash(&bytes.0).into()
}

/// BLAKE3 is slow on many small pieces.
struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        unreachable!("the digest is made from the bytes")
    }
}
