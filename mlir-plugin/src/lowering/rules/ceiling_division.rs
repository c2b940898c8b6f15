//! Divisions that round up. MLIR negates their dividend, which overflows for the most negative one.

use crate::{
    lowering::snippet::{Outcome, Snippet},
    mlir::Op,
};

/// Marks the divisions that were there before `lower-affine` ran.
pub const STATED: &str = "stated";

pub fn is_division(op: Op) -> bool {
    op.name() == "arith.divsi"
}

/// `lower-affine` selects the dividend's magnitude, and an affine divisor is positive.
pub fn rewrite_affine<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    if is_division(s.op)
        && !s.op.has_attribute(STATED)
        && s.op.operand(0).is_defined_by("arith.select")
    {
        return Outcome::Replace(vec![s.arith("divui", s.operand(0), s.operand(1))]);
    }
    Outcome::Keep
}

pub fn rewrite_index<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    if s.op.name() == "index.ceildivs" {
        return Outcome::Replace(vec![s.arith("ceildivsi", s.operand(0), s.operand(1))]);
    }
    Outcome::Keep
}
