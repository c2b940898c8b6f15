//! What we ask of the C library's allocator.

use std::hint::black_box;

/// About what a small compilation touches.
const WORKING_BYTES: usize = 8 << 20;
const HUGE_PAGE_BYTES: usize = 2 << 20;

/// Grows this thread's heap in one step, and asks for huge pages there. Page faults would be a
/// third of a first compilation's time.
pub fn prepare_heap() {
    // glibc keeps free memory up to twice the largest block that it has seen freed. Without this it
    // hands the register allocator's tables back to the system after each kernel.
    let mapped = Vec::<u8>::with_capacity(WORKING_BYTES + HUGE_PAGE_BYTES);
    drop(black_box(mapped));
    // So this smaller one is in the heap, where later blocks take its place.
    let mut block = Vec::<u8>::with_capacity(WORKING_BYTES + HUGE_PAGE_BYTES / 2);
    let spare = block.spare_capacity_mut();
    let skipped = spare.as_ptr().align_offset(HUGE_PAGE_BYTES);
    let pages = &mut spare[skipped..];
    let length = pages.len() / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
    // SAFETY: these whole pages are ours, and the advice changes no contents.
    unsafe { libc::madvise(pages.as_mut_ptr().cast(), length, libc::MADV_HUGEPAGE) };
}
