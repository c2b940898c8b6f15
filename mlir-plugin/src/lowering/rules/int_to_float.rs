//! Conversions of long integers to the short floats that have an f32's range. They go through an
//! f32, and would be rounded twice.

use crate::lowering::snippet::{Outcome, Snippet, Val};

/// The significant bits of an f32.
const F32_BITS: u32 = 24;

pub fn rewrite<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let Some(name @ ("sitofp" | "uitofp")) = s.op.name().strip_prefix("arith.") else {
        return Outcome::Keep;
    };
    let (integer, to) = (s.operand(0), s.op.ty().scalar());
    if !matches!(to.text(), "bf16" | "f8E8M0FNU") || integer.ty.scalar().bits() <= F32_BITS {
        return Outcome::Keep;
    }
    let exact = s.cast(name, round_to_odd(s, integer, name == "sitofp"), "f32");
    Outcome::Replace(vec![s.cast("truncf", exact, to)])
}

/// Keeps the bits that an f32 holds, and sets the lowest of them if any other was set.
fn round_to_odd<'e>(s: &Snippet<'e>, value: Val<'e>, is_signed: bool) -> Val<'e> {
    let magnitude = if is_signed {
        s.math("absi", &[value])
    } else {
        value
    };
    let leading_zeros = s.math("ctlz", &[s.arith("ori", magnitude, 1)]);
    let dropped = s.arith("shrui", s.integer(value.ty, -1), i64::from(F32_BITS));
    let dropped = s.arith("shrui", dropped, leading_zeros);
    let carry = s.arith("addi", s.arith("andi", value, dropped), dropped);
    s.arith(
        "andi",
        s.arith("ori", value, carry),
        s.arith("xori", dropped, -1),
    )
}
