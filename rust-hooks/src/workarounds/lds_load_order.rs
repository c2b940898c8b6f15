//! A load straight to LDS is described as reading from no address, so the scheduler moves it past a
//! write to the memory that it reads.

use super::tools::*;
use crate::llvm::address_space::{LDS, SCRATCH};
use std::iter;

pub const WORKAROUND: Workaround = Workaround {
    name: "lds-load-order",
    reports: &[175845],
    versions: &[22],
    chips: &["gfx9*", "gfx10*"],
    remedy: Remedy::hide(LOADS_TO_LDS, keep_order),
};

fn keep_order<'m>(load: Instruction<'m>, _: &Context<'m>) {
    if meets_write(iter::successors(load.previous(), |it| it.previous())) {
        clobber_memory(&Builder::before(load));
    }
    if meets_write(iter::successors(load.next(), |it| it.next())) {
        clobber_memory(&Builder::after(load));
    }
}

/// Whether a write to device memory comes before anything that the scheduler stops at.
fn meets_write<'m>(neighbours: impl Iterator<Item = Instruction<'m>>) -> bool {
    neighbours
        .take_while(|it| !it.is_a(LLVMFence))
        .any(|it| match it.address_index() {
            Some(index) => {
                !it.is_a(LLVMLoad)
                    && !matches!(it.operand(index).address_space(), Some(LDS | SCRATCH))
            }
            None => it.is_memory_intrinsic() || calls_writing_intrinsic(it),
        })
}
