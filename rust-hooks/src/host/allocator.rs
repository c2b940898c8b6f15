//! The C library's allocator.

use std::hint::black_box;

/// glibc keeps free memory up to twice the largest block that it has seen freed. Without this it
/// hands the register allocator's tables back to the system after each kernel.
pub fn keep_freed_memory() {
    drop(black_box(Vec::<u8>::with_capacity(8 << 20)));
}
