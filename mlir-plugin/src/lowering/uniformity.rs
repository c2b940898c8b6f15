//! Whether all work-items of a group are sure to reach an operation.

use crate::mlir::{Op, PRIVATE, Value};
use mlir_hsaco_core::internal::reachable;

/// Which operands decide whether, and how often, an operation runs its regions.
fn control_operands(op: Op) -> Option<Vec<Value>> {
    let mut operands = op.operands();
    match op.name() {
        "scf.for" => operands.truncate(3),
        "scf.if" | "scf.index_switch" | "affine.for" | "affine.if" => {}
        "scf.execute_region" | "memref.alloca_scope" => {}
        _ => return None,
    }
    Some(operands)
}

/// Whether it gives each work-item the same results, given the same operands.
fn keeps_uniformity(op: Op) -> bool {
    match op.name() {
        "gpu.block_id" | "gpu.block_dim" | "gpu.grid_dim" | "gpu.subgroup_size" => true,
        "affine.apply" | "affine.min" | "affine.max" | "affine.load" => true,
        "memref.dim" | "memref.load" | "memref.subview" | "memref.cast" => true,
        _ => matches!(op.dialect(), "arith" | "index" | "math"),
    }
}

/// The operation, and all that name a function through which a kernel comes to it.
pub fn with_callers(op: Op) -> Vec<Op> {
    reachable([op], |it| match it.function() {
        Some(function) if !function.is_kernel() => function.symbol_users(),
        _ => Vec::new(),
    })
}

pub fn is_call(op: Op) -> bool {
    matches!(op.name(), "func.call" | "llvm.call")
}

pub fn all_items_reach(op: Op) -> bool {
    let path = with_callers(op);
    path[1..].iter().copied().all(is_call) && path.into_iter().all(is_reached_by_all_who_enter)
}

/// Whether the work-items that enter its function all reach it, equally often.
fn is_reached_by_all_who_enter(op: Op) -> bool {
    let (mut conditions, mut uniform) = (Vec::new(), Vec::new());
    let mut inner = op;
    while let Some(outer) = inner.parent() {
        if !inner.is_in_entry_block() {
            return false;
        }
        if outer.is_function() {
            if outer.is_kernel() {
                let is_shared = |argument: &Value| argument.ty().address_space() != PRIVATE;
                uniform.extend(outer.body_arguments().into_iter().filter(is_shared));
            }
            break;
        }
        let Some(operands) = control_operands(outer) else {
            return false;
        };
        conditions.extend(operands);
        // A loop's counter is as uniform as its bounds.
        uniform.extend(outer.body_arguments().first());
        inner = outer;
    }

    while let Some(value) = conditions.pop() {
        if uniform.contains(&value) {
            continue;
        }
        match value.definition() {
            Some(definition) if keeps_uniformity(definition) => {
                conditions.extend(definition.operands());
            }
            _ => return false,
        }
        uniform.push(value);
    }
    true
}
