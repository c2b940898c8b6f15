//! `vector.mask` around a computation. MLIR's own patterns do the masked transfers.

use super::{contraction, identity::identity, small_floats};
use crate::{
    lowering::snippet::{Outcome, Snippet, Val},
    mlir::Op,
};

pub fn rewrite<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    if s.op.name() != "vector.mask" {
        return Outcome::Keep;
    }
    let (inner, own) = (s.op.body()[0], s.operands());
    let (mask, mut operands) = (own[0], s.inputs(&inner.operands()));
    let mut results = match inner.name() {
        "vector.yield" => operands,
        "vector.reduction" | "vector.multi_reduction" => vec![reduce(s, inner, operands, mask)],
        "vector.contract" => vec![contraction::as_reduction(s, inner, Some(mask))],
        "vector.outerproduct" => {
            let product = s.repeat(inner, &operands, &[inner.ty()])[0];
            vec![
                operands
                    .get(2)
                    .map_or(product, |&sum| s.select(mask, product, sum)),
            ]
        }
        "vector.gather" => {
            let own_mask = operands.len() - 2;
            operands[own_mask] = s.arith("andi", operands[own_mask], mask);
            s.repeat(inner, &operands, &[inner.ty()])
        }
        _ => return Outcome::Keep,
    };
    if let Some(&passthru) = own.get(1) {
        results[0] = s.select(mask, results[0], passthru);
    }
    Outcome::Replace(results)
}

fn reduce<'e>(s: &Snippet<'e>, op: Op<'e>, operands: Vec<Val<'e>>, mask: Val<'e>) -> Val<'e> {
    // Some small floats have no infinity or NaN to be the identity.
    let mut operands: Vec<_> = operands
        .into_iter()
        .map(|it| small_floats::widen(s, it))
        .collect();
    let ty = s.like(op.ty(), operands[0].ty.element());
    operands[0] = s.select(mask, operands[0], identity(s, op, operands[0].ty));
    small_floats::narrow(s, s.repeat(op, &operands, &[ty])[0], op.ty())
}
