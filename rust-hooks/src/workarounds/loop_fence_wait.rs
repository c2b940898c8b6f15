//! A release waits for the accesses before it. LLVM drops that wait as soon as it finds none pending,
//! and in a loop it looks before it has seen those of the turn before.

use super::tools::*;
use crate::{
    llvm::{Block, address_space::*},
    support::reachable,
};
use std::iter;

pub const WORKAROUND: Workaround = Workaround {
    name: "loop-fence-wait",
    reports: &[220357],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(
        &["fence", "store", "atomicrmw", "cmpxchg"],
        wait_for_last_turn,
    ),
};

fn wait_for_last_turn<'m>(release: Instruction<'m>, context: &Context<'m>) {
    if !release.releases() || context.loops().around(release.block()).is_none() {
        return;
    }
    for counter in [
        Counter::Lds,
        Counter::Loads,
        Counter::Stores,
        Counter::LoadsToLds,
    ] {
        if waits_for(release, counter, context) && may_lose_wait(release, counter, context) {
            wait_for(counter, &Builder::before(release), context.target);
        }
    }
}

fn waits_for<'m>(release: Instruction<'m>, counter: Counter, context: &Context<'m>) -> bool {
    if !release.releases() || Scope::of(release) < Scope::WorkGroup {
        return false;
    }
    // Before gfx10, a work-group's waves share the cache that keeps their accesses in order.
    let is_ordered_anyway = || {
        Scope::of(release) == Scope::WorkGroup
            && context.target.facts.major < 10
            && !context.target.has("tgsplit")
    };
    match counter {
        Counter::Lds => release.orders("local"),
        Counter::LoadsToLds => true,
        Counter::Loads | Counter::Stores => release.orders("global") && !is_ordered_anyway(),
    }
}

/// What a search finds on its way back through a block.
#[derive(PartialEq)]
enum Finding {
    Nothing,
    /// The wait is kept, or nothing is pending.
    Settled,
    Pending,
}

/// Whether an access may be pending at the release, by a path that takes a back edge.
fn may_lose_wait<'m>(release: Instruction<'m>, counter: Counter, context: &Context<'m>) -> bool {
    let search = |last: Option<Instruction<'m>>, has_turned: bool| {
        for it in iter::successors(last, |it| it.previous()) {
            if is_counted(it, counter) {
                if has_turned && (!it.is_a(LLVMLoad) || may_be_unread(it)) {
                    return Finding::Pending;
                } else if !it.is_a(LLVMLoad) {
                    return Finding::Settled;
                }
            }
            if waits_for(it, counter, context) {
                return Finding::Settled;
            }
        }
        Finding::Nothing
    };
    let earlier = |block: Block<'m>, has_turned: bool| {
        let all = block.predecessors().into_iter();
        let in_loops = all.filter(|&it| context.loops().around(it).is_some());
        in_loops.map(move |it| (it, has_turned || context.is_back_edge(it, block)))
    };
    if search(release.previous(), false) == Finding::Settled {
        return false;
    }
    let mut is_pending = false;
    reachable(earlier(release.block(), false), |(block, has_turned)| {
        let finding = search(Some(block.terminator()), has_turned);
        is_pending |= finding == Finding::Pending;
        let onward = (finding == Finding::Nothing).then(|| earlier(block, has_turned));
        onward.into_iter().flatten()
    });
    is_pending
}

fn is_counted(access: Instruction, counter: Counter) -> bool {
    if is_kind(*access, LOADS_TO_LDS) {
        return counter == Counter::LoadsToLds;
    }
    let address = match access.address_index() {
        Some(index) => access.operand(index),
        None if access.is_memory_intrinsic() => access.operand(0),
        None if access.is_call() => {
            // A function returns with its stores pending.
            let is_function = access.intrinsic_name().is_none() && access.assembly().is_none();
            return counter == Counter::Stores && (is_function || calls_writing_intrinsic(access));
        }
        None => return false,
    };
    let in_device_memory = if access.is_a(LLVMLoad) {
        Counter::Loads
    } else {
        Counter::Stores
    };
    match address.address_space() {
        Some(LDS) => counter == Counter::Lds,
        Some(FLAT) => counter == Counter::Lds || counter == in_device_memory,
        Some(SCRATCH | CONSTANT) => false,
        _ => counter == in_device_memory,
    }
}

/// A load is waited for where its value is first computed with.
fn may_be_unread(load: Instruction) -> bool {
    let is_beside = |it: Instruction| it.block() == load.block() && !it.is_a(LLVMPHI);
    let users = users_of(*load, |it| is_beside(it) && is_move(*it));
    !users.into_iter().any(|it| is_beside(it) && !is_move(*it))
}
