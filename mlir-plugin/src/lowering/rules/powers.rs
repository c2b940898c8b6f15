//! Powers with an integer exponent.

use crate::{
    lowering::snippet::{Outcome, Snippet, Val},
    mlir::{TypeKind, Value},
};

pub fn rewrite<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let result = match s.op.name() {
        "math.ipowi" => integer_power(s, s.operand(0), s.operand(1)),
        "math.fpowi" if s.op.operand(1).ty().scalar().bits() != 32 => float_power(s),
        _ => return Outcome::Keep,
    };
    Outcome::Replace(vec![result])
}

fn integer_power<'e>(s: &Snippet<'e>, base: Val<'e>, exponent: Val<'e>) -> Val<'e> {
    let ty = base.ty;
    if ty.is_vector() {
        let element = |at: &[i64]| integer_power(s, s.extract(base, at), s.extract(exponent, at));
        return s.assemble(ty, ty.rank(), element);
    }
    if ty.bits() == 1 {
        return s.arith("ori", base, s.arith("xori", exponent, 1));
    }
    let last = s.do_while(&[s.integer(ty, 1), base, exponent], |carried| {
        let [product, square, bits] = [carried[0], carried[1], carried[2]];
        let is_odd = s.compare("ne", s.arith("andi", bits, 1), 0);
        let product = s.select(is_odd, s.arith("muli", product, square), product);
        let (square, bits) = (s.arith("muli", square, square), s.arith("shrui", bits, 1));
        (s.compare("ne", bits, 0), vec![product, square, bits])
    });
    // A negative power rounds to zero unless the base is 1 or -1, and there only its parity counts.
    let is_unit = s.arith("ori", s.compare("eq", base, 1), s.compare("eq", base, -1));
    let is_whole = s.arith("ori", is_unit, s.compare("sge", exponent, 0));
    s.select(is_whole, last[0], 0)
}

/// The libraries take a 32-bit exponent.
fn float_power<'e>(s: &Snippet<'e>) -> Val<'e> {
    let (base, mut exponent) = (s.operand(0), s.operand(1));
    // The library's result may be off by a bit even for a square.
    if let Some(count @ 1..=4) = constant_exponent(s.op.operand(1)) {
        return (1..count).fold(base, |product, _| s.arith("mulf", product, base));
    }
    let power = |exponent| s.repeat(s.op, &[base, exponent], &[base.ty])[0];
    if exponent.ty.scalar().kind() == TypeKind::Index {
        exponent = s.cast("index_cast", exponent, "i64");
    }
    if exponent.ty.scalar().bits() < 32 {
        return power(s.cast("extsi", exponent, "i32"));
    }
    // Out there, any power of an f32 is 0, 1 or infinite, and the parity gives its sign.
    let bounded = s.arith("maxsi", exponent, i64::from(i32::MIN));
    let bounded = s.arith("minsi", bounded, i64::from(i32::MAX));
    let parity = s.arith("andi", exponent, 1);
    let nearest = s.arith("ori", s.arith("andi", bounded, -2), parity);
    let near = power(s.resize(nearest, 32));
    if base.ty.scalar().bits() < 64 {
        return near;
    }
    let real = s.cast("sitofp", exponent, base.ty.scalar());
    let magnitude = s.math("powf", &[s.math("absf", &[base]), real]);
    let far = s.math("copysign", &[magnitude, near]);
    s.select(s.compare("eq", nearest, exponent), near, far)
}

/// That of a scalar, or of all of a vector's elements.
fn constant_exponent(exponent: Value) -> Option<i64> {
    if !exponent.ty().is_vector() {
        return exponent.constant();
    }
    let constant = exponent
        .definition()
        .filter(|op| op.name() == "arith.constant")?;
    constant.integer("value")
}
