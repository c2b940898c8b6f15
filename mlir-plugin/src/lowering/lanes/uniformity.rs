//! Whether all work-items of a group are sure to reach an operation.

use crate::{
    lowering::snippet::address_space,
    mlir::{Op, Value},
};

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

/// It takes the operation's function to be called by all of them, or by none.
pub fn all_items_reach(op: Op) -> bool {
    let (mut conditions, mut uniform) = (Vec::new(), Vec::new());
    let mut inner = op;
    while let Some(outer) = inner.parent() {
        if !inner.is_in_entry_block() {
            return false;
        }
        if outer.is_function() {
            if outer.is_kernel() {
                let is_shared = |argument: &Value| address_space(argument.ty()) != Some(5);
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
