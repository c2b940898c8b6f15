//! A release to other devices writes the cache back, and must wait for that. LLVM does not count the
//! write-back as pending, and drops the wait unless something else is.

use super::tools::*;
use crate::llvm::{
    Ordering::*,
    address_space::{LDS, SCRATCH},
};

pub const WORKAROUND: Workaround = Workaround {
    name: "writeback-wait",
    reports: &[178316],
    versions: &[22],
    chips: &["gfx90a", "gfx94*", "gfx950"],
    remedy: Remedy::hide(
        &["fence", "store", "atomicrmw", "cmpxchg"],
        wait_for_writeback,
    ),
};

fn wait_for_writeback<'m>(release: Instruction<'m>, context: &Context<'m>) {
    if !release.releases() || !writes_back(release, context) {
        return;
    }
    if release.is_a(LLVMFence) {
        return wait_for(Counter::Stores, &Builder::after(release), context.target);
    }
    // The wait must come between the write-back and the access, so a fence takes the release over.
    let builder = Builder::before(release);
    builder.fence(
        LLVMAtomicOrderingRelease,
        &release.atomic_scope().unwrap_or_default(),
    );
    wait_for(Counter::Stores, &builder, context.target);
    match release.ordering() {
        _ if may_become_load(release) => {}
        LLVMAtomicOrderingRelease => release.set_ordering(LLVMAtomicOrderingMonotonic),
        LLVMAtomicOrderingAcquireRelease => release.set_ordering(LLVMAtomicOrderingAcquire),
        _ => {}
    }
}

fn writes_back<'m>(release: Instruction<'m>, context: &Context<'m>) -> bool {
    let is_device_memory = match release.address_index() {
        Some(index) => !matches!(release.operand(index).address_space(), Some(LDS | SCRATCH)),
        None => release.orders("global"),
    };
    // gfx90a has one L2 cache for the whole device.
    let narrowest = if context.target.chip == "gfx90a" {
        Scope::System
    } else {
        Scope::Agent
    };
    is_device_memory && Scope::of(release) >= narrowest
}

/// LLVM makes a plain load of an update that changes nothing, unless it releases.
fn may_become_load(update: Instruction) -> bool {
    update.atomic_operation().is_some_and(|operation| {
        let operand = update.operand(1).as_integer();
        let is_step = matches!(&*operation, "add" | "sub") && operand != Some(0);
        operand.is_some() && !is_step && operation != "xchg"
    })
}
