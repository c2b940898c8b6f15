//! `check-bounds`: a test before each access, which says what is wrong and traps.

use super::{debugging::report_and_trap, vector_access::Access};
use crate::lowering::snippet::{Outcome, Snippet, Val};

/// Inserts the tests before the snippet's operation, and leaves that as it is.
pub fn insert<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let op = s.op;
    if op
        .types()
        .iter()
        .any(|it| it.is_memref() && it.is_buffer_resource())
    {
        return Outcome::Keep;
    }
    let place = match op.name() {
        "memref.load" | "memref.generic_atomic_rmw" => 0,
        "memref.store" | "memref.atomic_rmw" => 1,
        _ => return Access::of(op).map_or(Outcome::Keep, |it| check_vector(s, it)),
    };
    let operands = s.operands();
    for (dimension, &index) in operands[place + 1..].iter().enumerate() {
        check(s, operands[place], dimension, index, None);
    }
    Outcome::Precede
}

/// `is_on` says whether the access happens at all.
fn check<'e>(
    s: &Snippet<'e>,
    memref: Val<'e>,
    dimension: usize,
    index: Val<'e>,
    is_on: Option<Val<'e>>,
) {
    let size = s.size(memref, dimension);
    let mut fails = s.compare("uge", index, size);
    if let Some(is_on) = is_on {
        fails = s.arith("andi", fails, is_on);
    }
    s.if_then(fails, || {
        let format = format!("index %ld is out of bounds: dimension {dimension} has size %ld");
        report_and_trap(
            s,
            &format,
            &[index, size].map(|it| s.cast("index_cast", it, "i64")),
        );
    });
}

fn check_vector<'e>(s: &Snippet<'e>, access: Access<'e>) -> Outcome<'e> {
    let (op, (memref, indices, rest)) = (s.op, access.split(s));
    // A mask around an operation takes no other beside it.
    if op.parent().is_some_and(|it| it.name() == "vector.mask") || indices.is_empty() {
        return Outcome::Keep;
    }
    let last = indices.len() - 1;
    let (is_on, reach) = match op.name() {
        "vector.transfer_read" | "vector.transfer_write" if access.mask().is_some() => {
            return Outcome::Keep;
        }
        "vector.transfer_read" | "vector.transfer_write" => return check_transfer(s, access),
        "vector.load" | "vector.store" if memref.ty.element().is_vector() => (None, Vec::new()),
        "vector.load" | "vector.store" => (None, whole_vector(s, access, last)),
        "vector.gather" | "vector.scatter" => lanes_of(s, rest[1], Some(rest[0]), last),
        "vector.maskedload" | "vector.maskedstore" => lanes_of(s, rest[0], None, last),
        _ => {
            let count = reduce(
                s,
                "add",
                s.cast("index_castui", s.flatten(rest[0]), "index"),
            );
            (
                Some(s.compare("ne", count, 0)),
                vec![(last, s.index(0)), (last, s.arith("subi", count, 1))],
            )
        }
    };
    for (dimension, &index) in indices.iter().enumerate() {
        let steps: Vec<_> = reach.iter().filter(|it| it.0 == dimension).collect();
        if steps.is_empty() {
            check(s, memref, dimension, index, is_on);
        }
        for &(_, step) in steps {
            check(s, memref, dimension, s.arith("addi", index, step), is_on);
        }
    }
    Outcome::Precede
}

/// For some dimensions, how far from its index the access has its first and its last element.
type Reach<'e> = Vec<(usize, Val<'e>)>;

fn whole_vector<'e>(s: &Snippet<'e>, access: Access, last: usize) -> Reach<'e> {
    let lengths = access.vector.shape().iter().rev().zip((0..=last).rev());
    lengths
        .flat_map(|(length, dimension)| [0, length - 1].map(|it| (dimension, s.index(it))))
        .collect()
}

/// Whether any lane is on, and the reach of those that are. `offsets` are a gather's.
fn lanes_of<'e>(
    s: &Snippet<'e>,
    mask: Val<'e>,
    offsets: Option<Val<'e>>,
    last: usize,
) -> (Option<Val<'e>>, Reach<'e>) {
    let length = *mask.ty.shape().last().unwrap_or(&1);
    let row = s.vector(&[length], "index");
    let steps = || {
        s.broadcast(
            s.emit(row, format!("vector.step : {row}")),
            s.like(mask.ty, "index"),
        )
    };
    let offsets = offsets.map_or_else(steps, |it| s.cast("index_cast", it, "index"));
    let (mask, offsets) = (s.flatten(mask), s.flatten(offsets));
    let most = i64::MAX >> (64 - s.index_bits);
    let ends = [("minsi", most), ("maxsi", -most)];
    let reach = ends.map(|(kind, idle)| (last, reduce(s, kind, s.select(mask, offsets, idle))));
    (Some(reduce(s, "or", mask)), reach.to_vec())
}

fn reduce<'e>(s: &Snippet<'e>, kind: &str, vector: Val<'e>) -> Val<'e> {
    let element = vector.ty.element();
    s.emit(
        element,
        format!(
            "vector.reduction <{kind}>, {vector} : {} into {element}",
            vector.ty
        ),
    )
}

/// A transfer pads the dimensions that it does not state to be in bounds.
fn check_transfer<'e>(s: &Snippet<'e>, access: Access<'e>) -> Outcome<'e> {
    let (memref, indices, _) = access.split(s);
    let (moved, stated) = (s.op.integers("permutation_map"), s.op.in_bounds());
    for (dimension, &index) in indices.iter().enumerate() {
        let place = moved.iter().position(|&it| it == dimension as i64);
        if place.is_none_or(|it| stated[it]) {
            check(s, memref, dimension, index, None);
        }
        if let Some(place) = place.filter(|&it| stated[it]) {
            let end = s.arith("addi", index, access.vector.shape()[place] - 1);
            check(s, memref, dimension, end, None);
        }
    }
    Outcome::Precede
}
