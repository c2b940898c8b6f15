//! The value that a masked element adds to a reduction.

use crate::{
    lowering::snippet::{Snippet, Val},
    mlir::{Op, Type},
};

/// What leaves the reduction `op` as it is.
pub fn identity<'e>(s: &Snippet<'e>, op: Op, ty: Type<'e>) -> Val<'e> {
    let kind = op.keyword("kind");
    if ty.scalar().is_float() {
        let allows_nan = !op
            .attribute("fastmath")
            .is_some_and(|it| it.rules_out_nan());
        let value = match kind {
            "add" => -0.0,
            "mul" => 1.0,
            "minnumf" | "maxnumf" if allows_nan => f64::NAN,
            "minnumf" | "minimumf" => f64::INFINITY,
            _ => f64::NEG_INFINITY,
        };
        return s.float(ty, value);
    }
    let bits = match ty.scalar().bits() {
        0 => s.index_bits,
        bits => bits,
    };
    let lowest = || s.arith("shli", s.integer(ty, 1), i64::from(bits - 1));
    match kind {
        "mul" => s.integer(ty, 1),
        "and" | "minui" => s.integer(ty, -1),
        "maxsi" => lowest(),
        "minsi" => s.arith("xori", lowest(), -1),
        _ => s.integer(ty, 0),
    }
}
