//! Whether one place in LDS can serve each run of an allocation.

use crate::{
    lowering::{
        aliases::{loses_track, uses_of},
        uniformity::all_items_reach,
    },
    mlir::Op,
};
use mlir_hsaco_core::internal::reachable;
use std::collections::HashSet;

/// The operations that run their regions at most once.
const BRANCHES: [&str; 5] = [
    "affine.if",
    "memref.alloca_scope",
    "scf.execute_region",
    "scf.if",
    "scf.index_switch",
];

const BARRIERS: [&str; 3] = ["amdgpu.lds_barrier", "gpu.barrier", "rocdl.barrier"];

pub enum Reuse {
    Safe,
    /// Until then, another wave may still use the last run's buffer.
    AfterBarrier,
    Unsafe(&'static str),
}

pub fn judge(alloc: Op) -> Reuse {
    // The allocation, and all that name a function through which a kernel comes to it.
    let path = reachable([alloc], |it| match it.function() {
        Some(function) if !function.is_kernel() => function.symbol_users(),
        _ => Vec::new(),
    });
    if runs_once(&path) {
        return Reuse::Safe;
    }
    let uses = uses_of(alloc.results()[0]);
    let is_recursive = path[1..].iter().any(|it| it.function() == alloc.function());
    if is_recursive
        || uses
            .iter()
            .any(|&(user, view)| loses_track(user, view) || passes_out(user, alloc))
    {
        return Reuse::Unsafe("it can run again while its buffer is in use");
    }

    let mut unseen = HashSet::new();
    for (user, _) in uses {
        if user.function() == alloc.function() && user.name() != "memref.dealloc" {
            unseen.insert(user.ancestor_beside(alloc));
        }
    }
    let (mut has_barrier, mut op) = (false, alloc);
    while let Some(next) = op.next() {
        op = next;
        unseen.remove(&Some(op));
        if BARRIERS.contains(&op.name()) {
            if unseen.is_empty() {
                return Reuse::Safe;
            }
            has_barrier = true;
        }
    }
    if has_barrier || all_items_reach(alloc) {
        return Reuse::AfterBarrier;
    }
    Reuse::Unsafe("some work-items may run it again while others use its buffer")
}

/// Whether each kernel comes to the first of these at most once. The rest are its callers.
fn runs_once(path: &[Op]) -> bool {
    let mut functions = HashSet::new();
    path[1..].iter().all(|it| it.callee().is_some())
        && path
            .iter()
            .all(|&op| !may_be_in_loop(op) && functions.insert(op.function()))
}

fn may_be_in_loop(op: Op) -> bool {
    match op.parent() {
        _ if reachable(op.predecessors(), Op::predecessors).contains(&op.terminator()) => true,
        Some(parent) if !parent.is_function() => {
            !BRANCHES.contains(&parent.name()) || may_be_in_loop(parent)
        }
        _ => false,
    }
}

/// Whether it hands the buffer on beyond the allocation's block.
fn passes_out(user: Op, alloc: Op) -> bool {
    user.is_terminator()
        && user.function() == alloc.function()
        && user.ancestor_beside(alloc).is_none_or(|it| it == user)
}
