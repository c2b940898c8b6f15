//! LLVM makes a scalar load of one that all lanes share, if the kernel itself has not written there.
//! After an acquire, another wave may have, and the acquire does not invalidate the scalar cache.

use super::tools::*;
use crate::{
    llvm::{Block, address_space::GLOBAL},
    support::reachable,
};
use std::iter;

pub const WORKAROUND: Workaround = Workaround {
    name: "stale-scalar-load",
    reports: &[219991],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(&["fence", "atomicrmw", "cmpxchg"], keep_loads_vector),
};

fn keep_loads_vector<'m>(acquire: Instruction<'m>, context: &Context<'m>) {
    if !acquire.acquires() || !acquire.orders("global") || !may_follow_writer(acquire, context) {
        return;
    }
    let later_blocks = reachable(acquire.block().successors(), Block::successors);
    let later = iter::successors(acquire.next(), |it| it.next())
        .chain(later_blocks.into_iter().flat_map(Block::instructions));
    let loads: Vec<_> = later
        .filter(|&it| may_be_scalar_load(it, context))
        .collect();
    if !loads.is_empty() {
        clobber_memory(&Builder::after(acquire));
    }
    for load in loads {
        load.remove_metadata("amdgpu.noclobber");
    }
}

/// At a plain barrier, the other waves have run the same stores, which LLVM does see.
fn may_follow_writer<'m>(acquire: Instruction<'m>, context: &Context<'m>) -> bool {
    let is_atomic_access =
        |it: Instruction| it.address_index().is_some() && it.atomic_scope().is_some();
    match Scope::of(acquire) {
        Scope::Unknown | Scope::Wave => false,
        Scope::WorkGroup => context.has_any("atomic access", is_atomic_access),
        Scope::Agent | Scope::System => true,
    }
}

fn may_be_scalar_load<'m>(load: Instruction<'m>, context: &Context<'m>) -> bool {
    load.is_a(LLVMLoad)
        && load.is_plain_access()
        && load.operand(0).address_space() == Some(GLOBAL)
        && !load.has_metadata("invariant.load")
        && !context.facts().is_divergent(load.operand(0))
}
