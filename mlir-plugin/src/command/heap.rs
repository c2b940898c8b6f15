//! The command's process is its own, so it may tune the allocator. The libraries never do.

/// About what a small compilation touches.
const WORKING_BYTES: usize = 12 << 20;
const HUGE_PAGE_BYTES: usize = 2 << 20;

/// Page faults would be a third of a small compilation's time.
pub fn prepare() {
    // Otherwise glibc hands the register allocator's tables back to the system after each kernel.
    // SAFETY: these only set limits, which glibc reads under its own lock.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 2 * WORKING_BYTES as i32);
        libc::mallopt(libc::M_TOP_PAD, WORKING_BYTES as i32);
    }
    // Later blocks of this thread take this one's place, and so get its huge pages.
    let mut block = Vec::<u8>::with_capacity(WORKING_BYTES);
    let spare = block.spare_capacity_mut();
    let skipped = spare.as_ptr().align_offset(HUGE_PAGE_BYTES);
    let pages = &mut spare[skipped..];
    // SAFETY: the pages are ours, and the advice changes no contents.
    unsafe { libc::madvise(pages.as_mut_ptr().cast(), pages.len(), libc::MADV_HUGEPAGE) };
}
