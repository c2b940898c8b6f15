//! Vector accesses that are more than one run of adjacent elements.

use crate::{
    lowering::snippet::{Outcome, Snippet, Val, positions},
    mlir::{Op, Type, Value},
};

const PARTIAL_MASK: &str = "on a memref of vectors, a mask needs one bit for each element of the \
    memref, in their order. Transfer whole elements, with no permutation_map";

/// An operation that reads or writes a vector in a memref.
#[derive(Clone, Copy)]
pub struct Access<'e> {
    op: Op<'e>,
    /// Which operand the memref is. Its indices follow.
    pub base: usize,
    pub memref: Type<'e>,
    pub vector: Type<'e>,
}

impl<'e> Access<'e> {
    pub fn of(op: Op<'e>) -> Option<Self> {
        let base = match op.name().strip_prefix("vector.")? {
            "store" | "transfer_write" => 1,
            "load" | "transfer_read" | "maskedload" | "maskedstore" => 0,
            "expandload" | "compressstore" | "gather" | "scatter" => 0,
            _ => return None,
        };
        let types = op.types();
        let vector = if base == 1 { types[0] } else { *types.last()? };
        let memref = types[base];
        (memref.is_memref() && vector.is_vector()).then_some(Self {
            op,
            base,
            memref,
            vector,
        })
    }

    pub fn has_unit_stride(self) -> bool {
        let strides = self.memref.strides_and_offset().map(|layout| layout.0);
        strides.is_some_and(|strides| strides.last().is_none_or(|&last| last == 1))
    }

    /// Whether the vector's dimensions are the memref's last, in order.
    pub fn is_minor_identity(self) -> bool {
        let Some(map) = self.op.attribute("permutation_map") else {
            return true;
        };
        let results = map.integers();
        let mut pairs = results.iter().rev().zip((0..self.memref.rank()).rev());
        results.len() <= self.memref.rank() && pairs.all(|(&result, last)| result == last as i64)
    }

    /// Whether a transfer states that it is in bounds along all of its dimensions.
    pub fn is_in_bounds(self) -> bool {
        !self.op.in_bounds().contains(&false)
    }

    /// Whether the vector is made of the vectors that the memref holds.
    fn has_whole_elements(self) -> bool {
        let element = self.memref.element();
        self.vector.shape().ends_with(element.shape()) && self.vector.element() == element.element()
    }

    /// That of a transfer.
    pub fn mask(self) -> Option<Value<'e>> {
        self.op.operand_groups()[3].first().copied()
    }

    /// The memref, its indices, and the operands after those.
    pub fn split(self, s: &Snippet<'e>) -> (Val<'e>, Vec<Val<'e>>, Vec<Val<'e>>) {
        let operands = s.operands();
        let (indices, rest) = operands[self.base + 1..].split_at(self.memref.rank());
        (operands[self.base], indices.to_vec(), rest.to_vec())
    }
}

pub fn rewrite<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let Some(access) = Access::of(s.op) else {
        return Outcome::Keep;
    };
    let (element, name) = (access.memref.element(), &s.op.name()["vector.".len()..]);
    let has_rows = access.vector.rank() > 1;
    match name {
        "transfer_read" | "transfer_write" => {
            let has_vectors = element.is_vector() && element.rank() < access.vector.rank();
            if has_vectors && access.is_minor_identity() && access.has_whole_elements() {
                return transfer_vectors(s, access);
            }
            if element.is_vector() && access.mask().is_some() {
                return Outcome::Refuse(PARTIAL_MASK.into());
            }
            Outcome::Keep
        }
        "load" if element.is_vector() => {
            let (memref, indices, _) = access.split(s);
            Outcome::Replace(vec![s.load(memref, &indices)])
        }
        "store" if element.is_vector() => {
            let (memref, indices, _) = access.split(s);
            s.store(s.operand(0), memref, &indices);
            Outcome::Replace(Vec::new())
        }
        "load" | "store" if !has_rows => Outcome::Keep,
        "load" | "store" => row_by_row(s, access),
        _ if !access.has_unit_stride() => element_by_element(s, access),
        "maskedload" | "maskedstore" | "scatter" if has_rows => row_by_row(s, access),
        _ => Outcome::Keep,
    }
}

/// The indices, with `position` added to the last of them.
fn moved<'e>(s: &Snippet<'e>, indices: &[Val<'e>], position: &[i64]) -> Vec<Val<'e>> {
    let mut indices = indices.to_vec();
    for (index, &step) in indices.iter_mut().rev().zip(position.iter().rev()) {
        *index = s.arith("addi", *index, step);
    }
    indices
}

fn row_by_row<'e>(s: &Snippet<'e>, access: Access<'e>) -> Outcome<'e> {
    let (ty, (memref, indices, rest)) = (access.vector, access.split(s));
    let is_scatter = s.op.name() == "vector.scatter";
    if !is_scatter && ty.rank() > indices.len() {
        return Outcome::Refuse("the vector has more dimensions than the memref".into());
    }
    let (outer, row_shape) = ty.shape().split_at(ty.rank() - 1);
    let row_type = s.vector(row_shape, ty.element());
    let row_types = vec![row_type; s.op.results().len()];
    let access_row = |row: &[i64]| {
        let mut operands = Vec::new();
        if access.base == 1 {
            operands.push(s.extract(s.operand(0), row));
        }
        operands.push(memref);
        // A scatter's rows all have their own offsets.
        let position = if is_scatter {
            Vec::new()
        } else {
            [row, &[0]].concat()
        };
        operands.extend(moved(s, &indices, &position));
        operands.extend(rest.iter().map(|&vector| s.extract(vector, row)));
        if s.op.has_attribute("alignment") {
            // Only the first row is known to have it.
            return s.repeat_with(s.op, &operands, &row_types, &[("alignment", "1".into())]);
        }
        s.repeat(s.op, &operands, &row_types)
    };
    if row_types.is_empty() {
        for row in positions(outer) {
            access_row(&row);
        }
        return Outcome::Replace(Vec::new());
    }
    Outcome::Replace(vec![s.assemble(ty, outer.len(), |row| access_row(row)[0])])
}

/// A masked access to a memref with gaps, which MLIR would refuse or take to have none.
fn element_by_element<'e>(s: &Snippet<'e>, access: Access<'e>) -> Outcome<'e> {
    let (memref, indices, rest) = access.split(s);
    let (mask, mut data) = (rest[rest.len() - 2], rest[rest.len() - 1]);
    let (name, reads) = (s.op.name(), !s.op.results().is_empty());
    let (last, mut taken) = (indices.len().saturating_sub(1), s.index(0));
    for position in positions(access.vector.shape()) {
        let (is_on, element) = (s.extract(mask, &position), s.extract(data, &position));
        let mut place = indices.clone();
        if matches!(name, "vector.gather" | "vector.scatter") {
            let offset = s.cast("index_cast", s.extract(rest[0], &position), "index");
            place[last] = s.arith("addi", place[last], offset);
        } else if matches!(name, "vector.expandload" | "vector.compressstore") {
            place[last] = s.arith("addi", place[last], taken);
            taken = s.arith("addi", taken, s.cast("index_castui", is_on, "index"));
        } else {
            place = moved(s, &indices, &position);
        }
        if reads {
            let read = s.if_else(is_on, || vec![s.load(memref, &place)], || vec![element]);
            data = s.insert(read[0], data, &position);
        } else {
            s.if_then(is_on, || s.store(element, memref, &place));
        }
    }
    Outcome::Replace(if reads { vec![data] } else { Vec::new() })
}

/// A transfer of several elements of a memref of vectors.
fn transfer_vectors<'e>(s: &Snippet<'e>, access: Access<'e>) -> Outcome<'e> {
    let (ty, (memref, indices, rest)) = (access.vector, access.split(s));
    let rank = ty.rank() - access.memref.element().rank();
    let mask = access.mask().map(|it| s.input(it));
    if mask.is_some_and(|it| *it.ty.shape() != ty.shape()[..rank]) {
        return Outcome::Refuse(PARTIAL_MASK.into());
    }
    let locate = |position: &[i64]| {
        let place = moved(s, &indices, position);
        let mut is_inside = match mask {
            Some(mask) => s.extract(mask, position),
            None => s.integer(s.ty("i1"), 1),
        };
        for (dimension, &index) in place.iter().enumerate().skip(place.len() - rank) {
            let fits = s.compare("slt", index, s.size(memref, dimension));
            is_inside = s.arith("andi", is_inside, fits);
        }
        (place, is_inside)
    };
    if access.base == 0 {
        return Outcome::Replace(vec![s.assemble(ty, rank, |position| {
            let (place, is_inside) = locate(position);
            s.if_else(is_inside, || vec![s.load(memref, &place)], || vec![rest[0]])[0]
        })]);
    }
    for position in positions(&ty.shape()[..rank]) {
        let (place, is_inside) = locate(&position);
        s.if_then(is_inside, || {
            s.store(s.extract(s.operand(0), &position), memref, &place)
        });
    }
    Outcome::Replace(Vec::new())
}
