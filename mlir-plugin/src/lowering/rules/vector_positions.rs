//! `vector.extract` and `vector.insert` at a row that is known only at run time. LLVM has arrays for
//! the outer dimensions, and takes only constant positions in those.

use crate::{
    lowering::snippet::{Outcome, Snippet, Val},
    mlir::DYNAMIC,
};

pub fn rewrite<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let op = s.op;
    let vector_index = match op.name() {
        "vector.extract" => 0,
        "vector.insert" => 1,
        _ => return Outcome::Keep,
    };
    let position = op.integers("static_position");
    let outer_rank = op.operand(vector_index).ty().rank().saturating_sub(1);
    if !position.iter().take(outer_rank).any(|&it| it == DYNAMIC) {
        return Outcome::Keep;
    }
    let operands = s.operands();
    let mut dynamic = operands[vector_index + 1..].iter();
    let mut indices = Vec::new();
    for index in position {
        let given = if index == DYNAMIC {
            dynamic.next()
        } else {
            None
        };
        indices.push(given.copied().unwrap_or_else(|| s.index(index)));
    }
    let result = match vector_index {
        0 => extract(s, operands[0], &indices),
        _ => insert(s, operands[0], operands[1], &indices),
    };
    Outcome::Replace(vec![result])
}

fn row<'e>(s: &Snippet<'e>, vector: Val<'e>, index: Val<'e>) -> Val<'e> {
    let mut chosen = s.extract(vector, &[0]);
    for row in 1..vector.ty.shape()[0] {
        chosen = s.select(
            s.compare("eq", index, row),
            s.extract(vector, &[row]),
            chosen,
        );
    }
    chosen
}

fn extract<'e>(s: &Snippet<'e>, vector: Val<'e>, indices: &[Val<'e>]) -> Val<'e> {
    match indices {
        [] => vector,
        [_] if vector.ty.rank() == 1 => s.extract(vector, indices),
        [first, rest @ ..] => extract(s, row(s, vector, *first), rest),
    }
}

fn insert<'e>(s: &Snippet<'e>, part: Val<'e>, vector: Val<'e>, indices: &[Val<'e>]) -> Val<'e> {
    let Some((&first, rest)) = indices.split_first() else {
        return part;
    };
    if vector.ty.rank() == 1 {
        return s.insert(part, vector, indices);
    }
    let changed = insert(s, part, row(s, vector, first), rest);
    s.assemble(vector.ty, 1, |row| {
        s.select(
            s.compare("eq", first, row[0]),
            changed,
            s.extract(vector, row),
        )
    })
}
