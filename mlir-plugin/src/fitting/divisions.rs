//! Divisions by a value that is the same for a whole launch. The host passes its multiplier.

use super::{
    Fitting,
    invariants::Invariant,
    multipliers::{Multiplier, Range, magnitude, negate_if, sign},
    signature::Argument,
};
use crate::{
    analysis::{Extent, basis_of},
    lowering::{Snippet, Val},
    mlir::{AffineTerm, Op, TypeKind, Value},
};
use std::collections::HashMap;

/// Marks a division that comes from `affine`, whose divisors must be positive.
const POSITIVE: &str = "positive_divisor";

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Truncated,
    Floor,
    Ceiling,
    Remainder,
}

/// What a division gives, and whether it is signed.
fn kind_of(op: Op) -> Option<(Outcome, bool)> {
    Some(match op.name() {
        "arith.divui" | "index.divu" => (Outcome::Truncated, false),
        "arith.remui" | "index.remu" => (Outcome::Remainder, false),
        "arith.ceildivui" | "index.ceildivu" => (Outcome::Ceiling, false),
        "arith.divsi" | "index.divs" => (Outcome::Truncated, true),
        "arith.remsi" | "index.rems" => (Outcome::Remainder, true),
        "arith.floordivsi" | "index.floordivs" => (Outcome::Floor, true),
        "arith.ceildivsi" | "index.ceildivs" => (Outcome::Ceiling, true),
        _ => return None,
    })
}

pub fn use_multipliers<'e>(fitting: &Fitting<'e, '_>, arguments: &mut Vec<Argument<'e>>) {
    let (lowering, editor) = (fitting.lowering, fitting.lowering.editor());
    for op in fitting.kernel.nested() {
        let is_run_time_invariant =
            |it| Invariant::of(it, fitting, arguments).is_some_and(|it| !it.is_constant);
        let expand = match op.name() {
            "affine.delinearize_index" if !op.ty().is_vector() => expand_delinearization,
            "affine.apply" if op.has_variable_divisor() => expand_map,
            _ => continue,
        };
        if op.operands().into_iter().any(is_run_time_invariant) {
            editor.replace(op, &lowering.insert(op, expand));
        }
    }

    let mut passed = HashMap::new();
    for op in fitting.kernel.nested() {
        let (Some((outcome, is_signed)), Some(bits)) = (kind_of(op), working_bits(fitting, op))
        else {
            continue;
        };
        let divisor = scalar_in(op.operand(1));
        let Some(invariant) =
            Invariant::of(divisor, fitting, arguments).filter(|it| !it.is_constant)
        else {
            continue;
        };
        let range = if is_signed {
            Range::Magnitude
        } else {
            Range::Unsigned
        };
        let parameters: [Value; 2] = *passed
            .entry((divisor, range))
            .or_insert_with(|| pass_multiplier(fitting, arguments, op, &invariant, (range, bits)));
        let result = lowering.insert(op, |s| {
            let [dividend, divisor] = [0, 1].map(|it| convert(s, s.operand(it), bits, range));
            let [factor, shift] = parameters.map(|it| s.splat(s.input(it), dividend.ty));
            let multiplier = Multiplier {
                factor,
                shift: s.resize(shift, bits),
            };
            let result = divide(s, (dividend, divisor), &multiplier, (outcome, range));
            let name = if is_index(op) { "index_cast" } else { "trunci" };
            vec![s.cast(name, result, op.ty().scalar())]
        });
        editor.replace(op, &result);
    }
}

fn is_index(op: Op) -> bool {
    op.ty().scalar().kind() == TypeKind::Index
}

/// The width that it is computed in.
fn working_bits(fitting: &Fitting, op: Op) -> Option<u32> {
    kind_of(op)?;
    match op.ty().scalar().bits() {
        _ if is_index(op) => Some(fitting.index_bits),
        2..=32 => Some(32),
        33..=64 => Some(64),
        _ => None,
    }
}

fn scalar_in(value: Value<'_>) -> Value<'_> {
    match value.definition() {
        Some(op) if op.name() == "vector.broadcast" => op.operand(0),
        _ => value,
    }
}

fn convert<'e>(s: &Snippet<'e>, value: Val<'e>, bits: u32, range: Range) -> Val<'e> {
    let name = match (value.ty.scalar().kind(), range) {
        (TypeKind::Index, _) => "index_cast",
        (_, Range::Magnitude) => "extsi",
        (_, Range::Unsigned) => "extui",
    };
    s.cast(name, value, format!("i{bits}"))
}

/// Adds two arguments: the factor and the shift.
fn pass_multiplier<'e>(
    fitting: &Fitting<'e, '_>,
    arguments: &mut Vec<Argument<'e>>,
    division: Op<'e>,
    divisor: &Invariant<'e>,
    (range, bits): (Range, u32),
) -> [Value<'e>; 2] {
    let mut by_launch = Vec::new();
    for launch in &fitting.launches {
        by_launch.push(fitting.lowering.insert(launch.op, |s| {
            let divisor = convert(s, divisor.on_host(s, fitting, launch), bits, range);
            let multiplier = Multiplier::compute(s, divisor, range);
            vec![multiplier.factor, s.resize(multiplier.shift, 32)]
        }));
    }
    let place = division.operation().location().position();
    let place = place.map_or(String::new(), |(_, line, column)| {
        format!(" at {line}:{column}")
    });
    [(0, "multiplier"), (1, "shift")].map(|(index, name)| {
        let mut argument = Argument::new(by_launch.iter().map(|it| it[index]).collect());
        argument.purpose = Some(format!("({name} of the division{place})"));
        let parameter =
            fitting
                .lowering
                .editor()
                .add_parameter(fitting.kernel, argument.ty(), None, &[]);
        arguments.push(argument);
        parameter
    })
}

fn divide<'e>(
    s: &Snippet<'e>,
    (dividend, divisor): (Val<'e>, Val<'e>),
    multiplier: &Multiplier<'e>,
    (outcome, range): (Outcome, Range),
) -> Val<'e> {
    if s.op.has_attribute(POSITIVE) {
        // Below zero, the floor is the complement of the complement's quotient.
        let sign = sign(s, dividend);
        let quotient = multiplier.divide(s, s.arith("xori", dividend, sign), range);
        return s.arith("xori", quotient, sign);
    }
    let quotient = match range {
        Range::Unsigned => multiplier.divide(s, dividend, range),
        Range::Magnitude => {
            let quotient = multiplier.divide(s, magnitude(s, dividend), range);
            negate_if(s, quotient, sign(s, s.arith("xori", dividend, divisor)))
        }
    };
    let remainder = || s.arith("subi", dividend, s.arith("muli", quotient, divisor));
    // Whether the exact quotient has a fraction, and that fraction's sign passes the test.
    let step = |test| {
        let mut moves = s.compare("ne", remainder(), 0);
        if range == Range::Magnitude {
            moves = s.arith(
                "andi",
                moves,
                s.compare(test, s.arith("xori", remainder(), divisor), 0),
            );
        }
        s.resize(moves, quotient.ty.scalar().bits())
    };
    match outcome {
        Outcome::Truncated => quotient,
        Outcome::Remainder => remainder(),
        Outcome::Floor => s.arith("subi", quotient, step("slt")),
        Outcome::Ceiling => s.arith("addi", quotient, step("sge")),
    }
}

/// The floor of the quotient, and what is left.
fn divide_by_positive<'e>(s: &Snippet<'e>, dividend: Val<'e>, divisor: Val<'e>) -> [Val<'e>; 2] {
    let text = format!("arith.floordivsi {dividend}, {divisor} {{{POSITIVE}}} : index");
    let quotient = s.emit(dividend.ty, text);
    [
        quotient,
        s.arith("subi", dividend, s.arith("muli", quotient, divisor)),
    ]
}

fn expand_delinearization<'e>(s: &Snippet<'e>) -> Vec<Val<'e>> {
    let (mut rest, mut results) = (s.operand(0), Vec::new());
    for size in basis_of(s.op).into_iter().rev() {
        let size = match size {
            Extent::Static(number) => s.index(number),
            Extent::Dynamic(value) => s.input(value),
        };
        let [quotient, remainder] = divide_by_positive(s, rest, size);
        results.insert(0, remainder);
        rest = quotient;
    }
    results.insert(0, rest);
    results
}

fn expand_map<'e>(s: &Snippet<'e>) -> Vec<Val<'e>> {
    let map = s.op.attribute("map").expect("it has one");
    map.evaluate(|term| match term {
        AffineTerm::Operand(index) => s.operand(index),
        AffineTerm::Constant(number) => s.index(number),
        AffineTerm::Add(left, right) => s.arith("addi", left, right),
        AffineTerm::Multiply(left, right) => s.arith("muli", left, right),
        AffineTerm::Floor(left, right) => divide_by_positive(s, left, right)[0],
        AffineTerm::Modulo(left, right) => divide_by_positive(s, left, right)[1],
        AffineTerm::Ceiling(left, right) => s.arith("ceildivsi", left, right),
    })
}
