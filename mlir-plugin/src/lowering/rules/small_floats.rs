//! Floats of at most 8 bits, and rounding modes. LLVM has no arithmetic on the former, and its back
//! ends ignore the latter.

use super::float_bits::{self, Format, Rounding};
use crate::{
    lowering::snippet::{Outcome, Snippet, Val},
    mlir::{Op, Type},
};

pub fn is_small(ty: Type) -> bool {
    ty.scalar().is_float() && ty.scalar().bits() <= 8
}

/// A small float as an f32, which holds each exactly. Any other value stays as it is.
pub fn widen<'e>(s: &Snippet<'e>, value: Val<'e>) -> Val<'e> {
    if is_small(value.ty) {
        return s.cast("extf", value, "f32");
    }
    value
}

/// Undoes [`widen`] for a result that is to have the type `ty`.
pub fn narrow<'e>(s: &Snippet<'e>, value: Val<'e>, ty: Type<'e>) -> Val<'e> {
    s.cast("truncf", value, ty.scalar())
}

fn computes(op: Op) -> bool {
    match op.name() {
        "arith.bitcast" | "arith.constant" | "arith.select" => false,
        "arith.extf" | "arith.truncf" | "arith.scaling_extf" | "arith.scaling_truncf" => false,
        "vector.fma" | "vector.outerproduct" | "vector.reduction" | "gpu.printf" => true,
        _ => matches!(op.dialect(), "arith" | "math"),
    }
}

/// Leaves no arithmetic on small floats, and only conversions that a chip might do rightly.
pub fn compute_in_f32<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let op = s.op;
    if matches!(op.name(), "arith.extf" | "arith.truncf") {
        return simplify_conversion(s);
    }
    if op.name() == "arith.convertf" {
        return convert(s);
    }
    // LLVM would take the mode to be in force already, and so round to nearest.
    if computes(op) && rounding(op).is_some_and(|mode| mode != Rounding::NearestEven) {
        let cure = "Compute in a wider type, and round with arith.truncf";
        return Outcome::Refuse(format!("arithmetic can only round to nearest even. {cure}"));
    }
    if !computes(op) || !op.types().into_iter().any(is_small) {
        return Outcome::Keep;
    }
    let operands: Vec<_> = s.operands().into_iter().map(|it| widen(s, it)).collect();
    let wide = |ty| if is_small(ty) { s.like(ty, "f32") } else { ty };
    let types: Vec<_> = op.result_types().into_iter().map(wide).collect();
    let results = s.repeat(op, &operands, &types).into_iter();
    let narrowed = results
        .zip(op.result_types())
        .map(|(it, ty)| narrow(s, it, ty));
    Outcome::Replace(narrowed.collect())
}

fn rounding(op: Op) -> Option<Rounding> {
    Some(match op.keyword("roundingmode") {
        "to_nearest_even" => Rounding::NearestEven,
        "downward" => Rounding::Downward,
        "upward" => Rounding::Upward,
        "toward_zero" => Rounding::TowardZero,
        "to_nearest_away" => Rounding::NearestAway,
        _ => return None,
    })
}

fn simplify_conversion<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let (from, to, mode) = (s.op.operand(0).ty(), s.op.ty(), rounding(s.op));
    // Through an f32, as the chips go, an f64 would be rounded twice.
    let needs_software = is_small(to) && (is_small(from) || from.scalar().bits() == 64);
    if mode == Some(Rounding::NearestEven) && !needs_software && Format::of(to).is_some() {
        return Outcome::Replace(vec![s.cast("truncf", s.operand(0), to.scalar())]);
    }
    if needs_software || mode.is_some() {
        return convert(s);
    }
    Outcome::Keep
}

/// Does the conversions that no instruction has been found for.
pub fn convert_in_software<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let is_conversion = matches!(s.op.name(), "arith.extf" | "arith.truncf");
    if is_conversion && s.op.types().into_iter().any(is_small) {
        return convert(s);
    }
    Outcome::Keep
}

fn convert<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let (mut value, to, mode) = (s.operand(0), s.op.ty(), rounding(s.op));
    if value.ty.scalar().bits() > 64 || to.scalar().bits() > 64 {
        return Outcome::Refuse("it works on floats of at most 64 bits. Go through f64".into());
    }
    if is_small(value.ty) {
        value = match Format::of(value.ty) {
            Some(format) => float_bits::extend(s, value, format),
            None => float_bits::extend_exponent(s, value),
        };
    } else if value.ty.scalar().bits() < 32 {
        value = s.cast("extf", value, "f32");
    }
    if !is_small(to) && mode.is_none() {
        return Outcome::Replace(vec![s.convert_float(value, to.scalar())]);
    }
    let bits = match Format::of(to) {
        Some(format) => {
            float_bits::truncate(s, value, format, mode.unwrap_or(Rounding::NearestEven))
        }
        // With no mode, MLIR's own expansion keeps the exponent as it is.
        None if is_small(to) => {
            float_bits::truncate_to_exponent(s, value, mode.unwrap_or(Rounding::TowardZero))
        }
        None => return Outcome::Keep,
    };
    Outcome::Replace(vec![s.cast("bitcast", bits, to.scalar())])
}
