//! Elementwise operations that MLIR lowers for some types only.

use super::{
    float_bits::Format,
    small_floats::{narrow, widen},
};
use crate::{
    lowering::snippet::{Outcome, Snippet, Val},
    mlir::{Type, TypeKind},
};

/// Their lowerings take a scalar or a vector of one dimension.
const ONE_DIMENSIONAL: [&str; 8] = [
    "arith.mulsi_extended",
    "arith.mului_extended",
    "math.absi",
    "math.ctlz",
    "math.cttz",
    "math.isfinite",
    "math.isnan",
    "math.sincos",
];

const QUOTIENTS: [&str; 5] = [
    "arith.ceildivsi",
    "arith.ceildivui",
    "arith.divsi",
    "arith.divui",
    "arith.floordivsi",
];

/// `has_med3` says that one instruction clamps an f16 or an f32.
pub fn rewrite<'e>(s: &Snippet<'e>, has_med3: bool) -> Outcome<'e> {
    let op = s.op;
    let results = match op.name() {
        "arith.addui_extended" if !is_llvm_type(op.ty()) => add_with_carry(s),
        "arith.subui_extended" if !is_llvm_type(op.ty()) => subtract_with_borrow(s),
        "arith.flush_denormals" => vec![flush_denormals(s)],
        "math.clampf" if !has_med3 || op.ty().is_vector() || op.ty().bits() > 32 => vec![clamp(s)],
        "arith.maxnumf" if op.ty().scalar().text() == "bf16" => vec![choose(s, "ogt")],
        "arith.minnumf" if op.ty().scalar().text() == "bf16" => vec![choose(s, "olt")],
        "math.isinf" => vec![s.compare("oeq", magnitude(s), f64::INFINITY)],
        "math.isnormal" => vec![is_normal(s)],
        "complex.bitcast" => vec![complex_bitcast(s)],
        // The back end may have no division of one bit, where the only divisor is 1.
        name if QUOTIENTS.contains(&name) && is_one_bit(op.ty()) => vec![s.operand(0)],
        "arith.remsi" | "arith.remui" if is_one_bit(op.ty()) => vec![s.integer(op.ty(), 0)],
        name if ONE_DIMENSIONAL.contains(&name) && op.ty().rank() > 1 => flattened(s),
        _ => return Outcome::Keep,
    };
    Outcome::Replace(results)
}

fn is_llvm_type(ty: Type) -> bool {
    ty.scalar().kind() == TypeKind::Integer && (!ty.is_vector() || ty.rank() == 1)
}

fn is_one_bit(ty: Type) -> bool {
    ty.scalar().text() == "i1"
}

fn flattened<'e>(s: &Snippet<'e>) -> Vec<Val<'e>> {
    let operands: Vec<_> = s.operands().into_iter().map(|it| s.flatten(it)).collect();
    let flat = |ty: Type<'e>| s.like(operands[0].ty, ty.element());
    let types: Vec<_> = s.op.result_types().into_iter().map(flat).collect();
    let results = s.repeat(s.op, &operands, &types);
    let restore = |result| s.reshape(result, s.op.ty().shape());
    results.into_iter().map(restore).collect()
}

fn add_with_carry<'e>(s: &Snippet<'e>) -> Vec<Val<'e>> {
    let (left, right) = (s.operand(0), s.operand(1));
    let sum = s.arith("addi", left, right);
    vec![sum, s.compare("ult", sum, left)]
}

fn subtract_with_borrow<'e>(s: &Snippet<'e>) -> Vec<Val<'e>> {
    let (left, right) = (s.operand(0), s.operand(1));
    vec![s.arith("subi", left, right), s.compare("ult", left, right)]
}

/// LLVM would compute in f32 and round the result again, which also lets a signalling NaN win.
fn choose<'e>(s: &Snippet<'e>, predicate: &str) -> Val<'e> {
    let (left, right) = (s.operand(0), s.operand(1));
    let right_is_nan = s.compare("uno", right, right);
    let left_wins = s.arith("ori", s.compare(predicate, left, right), right_is_nan);
    s.select(left_wins, left, right)
}

/// A NaN becomes the lower bound, as it does in `v_med3`.
fn clamp<'e>(s: &Snippet<'e>) -> Val<'e> {
    let raised = s.arith("maxnumf", s.operand(0), s.operand(1));
    s.arith("minnumf", raised, s.operand(2))
}

fn magnitude<'e>(s: &Snippet<'e>) -> Val<'e> {
    s.math("absf", &[widen(s, s.operand(0))])
}

fn smallest_normal(s: &Snippet) -> f64 {
    // A type that is only an exponent has no subnormal numbers.
    Format::of(s.op.operand(0).ty()).map_or(0.0, Format::smallest_normal)
}

fn is_normal<'e>(s: &Snippet<'e>) -> Val<'e> {
    let magnitude = magnitude(s);
    let is_finite = s.compare("olt", magnitude, f64::INFINITY);
    s.arith(
        "andi",
        is_finite,
        s.compare("oge", magnitude, smallest_normal(s)),
    )
}

fn flush_denormals<'e>(s: &Snippet<'e>) -> Val<'e> {
    let value = s.operand(0);
    // A product keeps the sign.
    let zero = narrow(s, s.arith("mulf", widen(s, value), 0.0), value.ty);
    s.select(
        s.compare("olt", magnitude(s), smallest_normal(s)),
        zero,
        value,
    )
}

/// The real part is in the low bits, as it is in memory.
fn complex_bitcast<'e>(s: &Snippet<'e>) -> Val<'e> {
    let (value, to) = (s.operand(0), s.op.ty());
    let from = value.ty;
    let half = from.element().bits();
    let mut bits = value;
    if from.kind() == TypeKind::Complex {
        let part = |name| {
            let part = s.emit(from.element(), format!("complex.{name} {value} : {from}"));
            s.resize(s.bits_of(part), 2 * half)
        };
        bits = s.arith(
            "ori",
            part("re"),
            s.arith("shli", part("im"), i64::from(half)),
        );
    }
    if to.kind() != TypeKind::Complex {
        return s.cast("bitcast", bits, to);
    }
    let (bits, half) = (s.bits_of(bits), to.element().bits());
    let part = |bits| s.cast("bitcast", s.resize(bits, half), to.element());
    let (real, imaginary) = (part(bits), part(s.arith("shrui", bits, i64::from(half))));
    s.emit(to, format!("complex.create {real}, {imaginary} : {to}"))
}
