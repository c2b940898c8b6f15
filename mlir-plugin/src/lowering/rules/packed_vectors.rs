//! Vector accesses to a memref of `i1`, `i4` and the like. A memref gives each element whole bytes,
//! but a vector packs them, so the two disagree on where an element is.

use super::{atomics::storage_bits, vector_access::Access};
use crate::{
    lowering::snippet::{Outcome, Snippet},
    mlir::{Op, Type, Value},
};

/// `has_launches` says that MLIR code fills the kernel's arguments, and so gives elements whole bytes.
pub fn check<'e>(s: &Snippet<'e>, has_launches: bool) -> Outcome<'e> {
    let op = s.op;
    let element = match Access::of(op) {
        Some(access) if packs(op, access) && !is_harmless(op, access, has_launches) => {
            access.memref.element()
        }
        None if op.name() == "vector.type_cast" && has_padding(op.operand(0).ty().element()) => {
            op.operand(0).ty().element()
        }
        None if op.name() == "vector.type_cast" && pads_rows(op.ty()) => {
            let reason = "rows of a vector are padded to a power of two, and those of the memref \
                are not. Use vector.load and vector.store";
            return Outcome::Refuse(reason.into());
        }
        _ => return Outcome::Keep,
    };
    let storage = storage_bits(element.bits());
    Outcome::Refuse(format!(
        "a vector packs {element} tightly, but a memref gives each element {storage} bits, \
         so this would reach other elements than scalar accesses do. Use a memref of i{storage}, \
         and convert the vector with arith.trunci and arith.extui, or vector.bitcast if the data \
         is packed"
    ))
}

fn has_padding(element: Type) -> bool {
    element.bits() > 0 && element.bits() != storage_bits(element.bits())
}

/// Whether a memref of vectors has gaps between its rows.
fn pads_rows(memref: Type) -> bool {
    let sizes = [memref.shape(), memref.element().shape()].concat();
    sizes.split_last().is_some_and(|(&length, outer)| {
        length.count_ones() > 1 && outer.iter().any(|&size| size > 1)
    })
}

/// Whether it becomes an LLVM access to several elements that have padding.
fn packs(op: Op, access: Access) -> bool {
    let is_scalarized = match op.name() {
        "vector.gather" | "vector.scatter" => true,
        _ => !access.has_unit_stride() || access.vector.rank() == 1 && !access.is_minor_identity(),
    };
    let count: i64 = access.vector.shape().iter().product();
    has_padding(access.memref.element()) && count > 1 && !is_scalarized
}

/// Whether nothing disagrees with it: the buffer is only ever accessed as whole vectors of one
/// type, in places that do not overlap in part.
fn is_harmless(op: Op, access: Access, has_launches: bool) -> bool {
    let buffer = op.operand(access.base);
    // Of a buffer that another host has packed, only the start is where the memref says.
    let is_foreign = !has_launches && is_kernel_argument(op, buffer);
    let is_own = is_local(op, buffer);
    let length = *access.vector.shape().last().unwrap_or(&1);
    let agrees = |user: Op| {
        let Some(other) = Access::of(user) else {
            return matches!(user.name(), "memref.dealloc" | "memref.dim");
        };
        if other.vector != access.vector || !is_whole(user, other) {
            return false;
        }
        if is_own {
            return is_multiple(user, column(user, other), length);
        }
        let indices = &user.operands()[other.base + 1..][..other.memref.rank()];
        is_foreign && other.vector.rank() == 1 && indices.iter().all(|it| it.constant() == Some(0))
    };
    buffer.users().into_iter().all(agrees)
}

/// The attributions of a `gpu.func` count too.
fn is_kernel_argument(user: Op, value: Value) -> bool {
    let has_it = |it: Op| it.is_kernel() && it.body_arguments().contains(&value);
    user.function().is_some_and(has_it)
}

fn column<'e>(op: Op<'e>, access: Access) -> Value<'e> {
    op.operand(access.base + access.memref.rank())
}

fn is_local(user: Op, buffer: Value) -> bool {
    let Some(definition) = buffer.definition() else {
        return matches!(buffer.ty().address_space(), Some(3 | 5))
            && is_kernel_argument(user, buffer);
    };
    match definition.name() {
        "memref.alloca" | "memref.alloc" => true,
        "memref.view" => {
            let bytes = definition.operand(0);
            bytes.users().len() == 1
                && (bytes.is_defined_by("gpu.dynamic_shared_memory") || is_local(user, bytes))
        }
        _ => false,
    }
}

/// Whether it has no mask, of its own or for the end of the row.
fn is_whole(op: Op, access: Access) -> bool {
    match op.name() {
        "vector.load" | "vector.store" => access.memref.rank() > 0,
        "vector.transfer_read" | "vector.transfer_write" => {
            let is_masked = !op.operand_groups()[3].is_empty()
                || op.parent().is_some_and(|it| it.name() == "vector.mask");
            let ends = access
                .memref
                .shape()
                .last()
                .zip(access.vector.shape().last());
            let fits = ends.is_some_and(|(&size, &length)| {
                column(op, access)
                    .constant()
                    .is_some_and(|start| start.saturating_add(length) <= size)
            });
            !is_masked && access.is_minor_identity() && (access.is_in_bounds() || fits)
        }
        _ => false,
    }
}

/// Whether an index that `user` has is sure to be a multiple of `factor`.
fn is_multiple(user: Op, index: Value, factor: i64) -> bool {
    if let Some(constant) = index.constant() {
        return constant % factor == 0;
    }
    let is_constant_multiple = |value: Value| value.constant().is_some_and(|it| it % factor == 0);
    if let Some(definition) = index.definition() {
        let operands = definition.operands();
        return definition.name() == "arith.muli" && operands.into_iter().any(is_constant_multiple);
    }
    let mut around = user.parent();
    while let Some(op) = around {
        if op.name() == "scf.for" && op.body_arguments()[0] == index {
            return is_constant_multiple(op.operand(0)) && is_constant_multiple(op.operand(2));
        }
        around = op.parent();
    }
    false
}
