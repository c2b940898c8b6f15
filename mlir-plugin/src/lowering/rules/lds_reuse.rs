//! Whether one place in LDS can serve each run of an allocation.

use crate::{
    lowering::uniformity::{all_items_reach, is_call, with_callers},
    mlir::{Op, TypeKind, Value},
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

pub enum Reuse {
    Safe,
    /// Until then, another wave may still use the last run's buffer.
    AfterBarrier,
    Unsafe(&'static str),
}

pub fn judge(alloc: Op) -> Reuse {
    let path = with_callers(alloc);
    if runs_once(&path) {
        return Reuse::Safe;
    }
    let users = users_of(alloc);
    let is_recursive = path[1..].iter().any(|it| it.function() == alloc.function());
    if is_recursive || users.iter().any(|&user| lets_escape(user, alloc)) {
        return Reuse::Unsafe("it can run again while its buffer is in use");
    }

    let mut unseen: HashSet<_> = users.iter().map(|it| it.ancestor_beside(alloc)).collect();
    let (mut has_barrier, mut op) = (false, alloc);
    while let Some(next) = op.next() {
        op = next;
        unseen.remove(&Some(op));
        if op.name() == "gpu.barrier" {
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
    path[1..].iter().copied().all(is_call)
        && path
            .iter()
            .all(|&op| !may_be_in_loop(op) && functions.insert(op.function()))
}

fn may_be_in_loop(op: Op) -> bool {
    match op.parent() {
        _ if !op.is_in_entry_block() => true,
        Some(parent) if !parent.is_function() => {
            !BRANCHES.contains(&parent.name()) || may_be_in_loop(parent)
        }
        _ => false,
    }
}

/// The operations that use the buffer or a view of it, other than to free it.
fn users_of<'e>(alloc: Op<'e>) -> Vec<Op<'e>> {
    let is_buffer = |value: &Value| {
        matches!(
            value.ty().kind(),
            TypeKind::MemRef | TypeKind::UnrankedMemRef
        )
    };
    let views = reachable(alloc.results(), |buffer| {
        let mut results = Vec::new();
        for user in buffer.users() {
            // What a region yields, the operation around it may give.
            let giver = if is_terminator(user) {
                user.ancestor_beside(alloc)
            } else {
                Some(user)
            };
            results.extend(giver.into_iter().flat_map(Op::results).filter(is_buffer));
        }
        results
    });
    let users = views.into_iter().flat_map(Value::users);
    users
        .filter(|user| user.name() != "memref.dealloc")
        .collect()
}

fn is_terminator(op: Op) -> bool {
    op.next().is_none()
}

fn lets_escape(user: Op, alloc: Op) -> bool {
    match user.name() {
        "memref.extract_aligned_pointer_as_index" | "builtin.unrealized_conversion_cast" => true,
        "memref.store" | "affine.store" => user.operand(0).ty().is_memref(),
        _ => is_terminator(user) && user.ancestor_beside(alloc).is_none_or(|it| it == user),
    }
}
