//! Fingerprints the sources for the compiler's cache key.

use build_support::{files_under, set_fingerprint};

fn main() {
    set_fingerprint(&files_under("src", &["rs"]));
}
