//! Masks for the end of a row. MLIR cuts their bounds to 32 bits, so one that is far from the row,
//! on either side, would turn the wrong elements on.

use super::vector_access::Access;
use crate::lowering::snippet::{Outcome, Snippet, Val, list};

pub fn rewrite<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    match s.op.name() {
        _ if s.index_bits <= 32 => Outcome::Keep,
        "vector.create_mask" => create_mask(s),
        "vector.transfer_read" | "vector.transfer_write" => transfer(s),
        _ => Outcome::Keep,
    }
}

fn create_mask<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let (ty, mut bounds) = (s.op.ty(), s.operands());
    let last = bounds.len() - 1;
    if s.op
        .operand(last)
        .constant()
        .is_some_and(|it| i32::try_from(it).is_ok())
    {
        return Outcome::Keep;
    }
    bounds[last] = clamp(s, bounds[last], *ty.shape().last().unwrap_or(&1));
    Outcome::Replace(s.repeat(s.op, &bounds, &[ty]))
}

fn clamp<'e>(s: &Snippet<'e>, bound: Val<'e>, length: i64) -> Val<'e> {
    s.arith("maxsi", s.arith("minsi", bound, length), 0)
}

fn transfer<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let Some(access) = Access::of(s.op) else {
        return Outcome::Keep;
    };
    let ty = access.vector;
    let is_one_run = ty.rank() == 1
        && ty.element() == access.memref.element()
        && access.is_minor_identity()
        && access.has_unit_stride();
    if !is_one_run || access.is_in_bounds() {
        return Outcome::Keep;
    }

    let (memref, indices, rest) = access.split(s);
    let last = indices.len() - 1;
    let left = s.arith("subi", s.size(memref, last), indices[last]);
    let (bound, mask_type) = (clamp(s, left, ty.shape()[0]), s.like(ty, "i1"));
    let mut mask = s.emit(
        mask_type,
        format!("vector.create_mask {bound} : {mask_type}"),
    );
    if let Some(own) = access.mask() {
        mask = s.arith("andi", mask, s.input(own));
    }
    let place = format!("{memref}[{}], {mask}", list(indices));
    let types = format!("{}, {mask_type}, {ty}", memref.ty);
    if access.base == 1 {
        s.run(format!(
            "vector.maskedstore {place}, {} : {types}",
            s.operand(0)
        ));
        return Outcome::Replace(Vec::new());
    }
    let padding = s.broadcast(rest[0], ty);
    let text = format!("vector.maskedload {place}, {padding} : {types} into {ty}");
    Outcome::Replace(vec![s.emit(ty, text)])
}
