//! The `vector.contract`s that MLIR cannot lower: those of mixed types, of another kind than a sum,
//! or with a mask.

use super::{
    identity::identity,
    small_floats::{is_small, narrow, widen},
};
use crate::{
    lowering::snippet::{Outcome, Snippet, Val, list},
    mlir::Op,
};

pub fn rewrite<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let op = s.op;
    if op.name() != "vector.contract" {
        return Outcome::Keep;
    }
    if !matches!(op.keyword("kind"), "" | "add") {
        return Outcome::Replace(vec![as_reduction(s, op, None)]);
    }
    let element = op.ty().scalar();
    if !is_small(element) && op.types().iter().all(|ty| ty.scalar() == element) {
        return Outcome::Keep;
    }
    let operands = promoted_operands(s, op);
    let sum = s.repeat(op, &operands, &[operands[2].ty])[0];
    Outcome::Replace(vec![narrow(s, sum, op.ty())])
}

/// The two factors and the accumulator, all of the accumulator's element type.
fn promoted_operands<'e>(s: &Snippet<'e>, op: Op<'e>) -> [Val<'e>; 3] {
    let [left, right, sum] = [0, 1, 2].map(|index| widen(s, s.input(op.operand(index))));
    let element = sum.ty.scalar();
    let promote = |factor: Val<'e>| {
        let own = factor.ty.scalar();
        match (own.is_float(), element.is_float()) {
            // f16 and bf16 meet only in a wider type.
            (true, true) if own != element && own.bits() == element.bits() => {
                s.convert_float(s.cast("extf", factor, "f32"), element)
            }
            (true, true) => s.convert_float(factor, element),
            (true, false) => s.cast("fptosi", factor, element),
            (false, true) => s.cast("sitofp", factor, element),
            (false, false) if own.bits() > element.bits() => s.cast("trunci", factor, element),
            (false, false) => s.cast("extsi", factor, element),
        }
    };
    [promote(left), promote(right), sum]
}

/// Multiplies over the whole space of the iterators, and reduces that.
pub fn as_reduction<'e>(s: &Snippet<'e>, op: Op<'e>, mask: Option<Val<'e>>) -> Val<'e> {
    let mut maps: Vec<Vec<usize>> = Vec::new();
    for map in op
        .attribute("indexing_maps")
        .map_or(Vec::new(), |it| it.elements())
    {
        maps.push(
            map.integers()
                .into_iter()
                .flat_map(usize::try_from)
                .collect(),
        );
    }
    let [left, right, mut sum] = promoted_operands(s, op);

    let rank = maps.iter().flatten().max().map_or(0, |last| last + 1);
    let mut space = vec![1; rank];
    for (factor, map) in [left, right].iter().zip(&maps) {
        for (&dimension, &size) in map.iter().zip(factor.ty.shape()) {
            space[dimension] = size;
        }
    }
    let (left, right) = (
        spread(s, left, &maps[0], &space),
        spread(s, right, &maps[1], &space),
    );
    let mut products = s.combine("mul", left, right);
    if let Some(mask) = mask {
        products = s.select(mask, products, identity(s, op, products.ty));
    }

    // The reduction keeps its other dimensions in the order of the iterators.
    let kept = &maps[2];
    sum = s.transpose(sum, &sorting(kept));
    let reduced = list((0..rank).filter(|dimension| !kept.contains(dimension)));
    let (kind, types) = (op.keyword("kind"), format!("{} to {}", products.ty, sum.ty));
    let text = format!("vector.multi_reduction <{kind}>, {products}, {sum} [{reduced}] : {types}");
    sum = s.transpose(s.emit(sum.ty, text), &sorting(&sorting(kept)));
    narrow(s, sum, op.ty())
}

/// The positions of the items, from the lowest item to the highest.
fn sorting(items: &[usize]) -> Vec<usize> {
    let mut order: Vec<_> = (0..items.len()).collect();
    order.sort_by_key(|&position| items[position]);
    order
}

/// Repeats a factor along the iterators that its map lacks.
fn spread<'e>(s: &Snippet<'e>, factor: Val<'e>, map: &[usize], space: &[i64]) -> Val<'e> {
    let mut dimensions: Vec<_> = (0..space.len()).filter(|it| !map.contains(it)).collect();
    dimensions.extend(map);
    let shape: Vec<_> = dimensions.iter().map(|&it| space[it]).collect();
    let repeated = s.broadcast(factor, s.vector(&shape, factor.ty.scalar()));
    s.transpose(repeated, &sorting(&dimensions))
}
