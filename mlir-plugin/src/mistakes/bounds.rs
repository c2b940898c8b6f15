//! Indices that are out of bounds.

use super::{
    Finding,
    expressions::{Expression, Ranges},
    intervals::Operator::*,
    scope::{Device, Instance, Scope},
    walk::Visit,
    witness::find_witness,
};
use crate::{
    analysis::Slice,
    lowering::list,
    mlir::{Op, TypeKind, Value},
};

type Indices = Vec<Option<Expression>>;

pub fn check<'e>(scope: &mut Scope<'_, 'e>, visit: &Visit<'_, 'e>) -> Option<Finding<'e>> {
    let (op, frame) = (visit.op, visit.frame);
    let place = match op.name() {
        "memref.load" | "affine.load" | "vector.load" | "memref.generic_atomic_rmw" => 0,
        "memref.store" | "affine.store" | "vector.store" | "memref.atomic_rmw" => 1,
        "vector.transfer_read" if is_whole_row(op) => 0,
        "vector.transfer_write" if is_whole_row(op) => 1,
        _ => return None,
    };
    let operands = op.operands();
    let (memref, mut given) = (operands[place], &operands[place + 1..]);
    if !memref.ty().is_memref() || memref.ty().is_buffer_resource() {
        return None;
    }
    if op.dialect() == "vector" {
        given = &given[..memref.ty().rank()];
    }
    let indices: Indices = match op.attribute("map") {
        Some(map) if op.dialect() == "affine" => scope.map(frame, map, given),
        _ => given.iter().map(|&it| scope.integer((frame, it))).collect(),
    };
    let first = check_element(scope, visit, (frame, memref), indices.clone());

    // A vector may go on into the next row, but not beyond the only one.
    let vector = op
        .types()
        .into_iter()
        .find(|it| it.is_vector() && it.rank() == 1);
    let (None, Some(vector), [Some(start)]) = (&first, vector, &indices[..]) else {
        return first;
    };
    if memref.ty().element().is_vector() {
        return None;
    }
    let rest = scope
        .expressions
        .constant(i128::from(vector.shape()[0]) - 1);
    let last = scope.expressions.binary(Add, *start, rest);
    check_element(scope, visit, (frame, memref), vec![Some(last)])
}

/// Whether a transfer moves neighbouring elements, and neither pads nor masks any.
fn is_whole_row(transfer: Op) -> bool {
    let is_masked = transfer
        .operand_groups()
        .last()
        .is_some_and(|it| !it.is_empty());
    let is_along = transfer
        .integers("permutation_map")
        .iter()
        .all(|&it| it >= 0);
    transfer.in_bounds() == [true] && !is_masked && is_along
}

/// In the memref, and then in what it is a subview of.
fn check_element<'e>(
    scope: &mut Scope<'_, 'e>,
    visit: &Visit<'_, 'e>,
    mut memref: Instance<'e>,
    mut indices: Indices,
) -> Option<Finding<'e>> {
    loop {
        for (dimension, &index) in indices.iter().enumerate() {
            if let Some(finding) =
                index.and_then(|it| check_index(scope, visit, memref, dimension, it))
            {
                return Some(finding);
            }
        }
        let (frame, view) = scope.resolve(memref);
        let op = view.definition()?;
        match op.name() {
            "memref.cast" if op.operand(0).ty().is_memref() => {}
            "memref.subview" => indices = in_source(scope, (frame, view), op, &indices),
            _ => return None,
        }
        memref = (frame, op.operand(0));
    }
}

fn in_source<'e>(
    scope: &mut Scope<'_, 'e>,
    (frame, _): Instance<'e>,
    subview: Op<'e>,
    indices: &Indices,
) -> Indices {
    let slice = Slice::of(subview);
    let index_at = |place: usize| {
        let offset = scope.extent(frame, slice.offsets[place])?;
        let Some(dimension) = slice.kept.iter().position(|&it| it == place) else {
            return Some(offset);
        };
        let stride = scope.extent(frame, slice.strides[place])?;
        let steps = scope.in_index(Multiply, indices[dimension]?, stride)?;
        scope.in_index(Add, offset, steps)
    };
    (0..slice.offsets.len()).map(index_at).collect()
}

fn check_index<'e>(
    scope: &mut Scope<'_, 'e>,
    visit: &Visit<'_, 'e>,
    memref: Instance<'e>,
    dimension: usize,
    index: Expression,
) -> Option<Finding<'e>> {
    let size = scope.size(memref, dimension)?;
    if may_be_empty_launch(scope, visit, index, size) {
        return None;
    }
    let expressions = &mut scope.expressions;
    if expressions.range(index).low >= 0
        && expressions.range(index).high < expressions.range(size).low
    {
        return None;
    }
    let zero = expressions.constant(0);
    let (is_negative, is_below) = (
        expressions.binary(Less, index, zero),
        expressions.binary(Less, index, size),
    );
    let is_beyond = expressions.not(is_below);
    let is_outside = expressions.binary(Maximum, is_negative, is_beyond);
    let point = find_witness(expressions, &[visit.guards, &[is_outside]].concat())?;

    let [index_there, size_there] = [index, size].map(|it| expressions.value_at(it, &point));
    let mut message = format!(
        "index {index_there} is out of bounds: dimension {dimension} of {} has size {size_there}",
        memref.1.ty()
    );
    let device = scope.device(visit.frame);
    if let Some(device) = device.filter(|_| scope.expressions.range(index).as_point().is_none()) {
        let [item, group] = [device.item, device.group].map(|it| ids_at(scope, it, &point));
        message += &format!(". Work-item {item} of group {group} gets there");
    }
    let notes = device.and_then(|it| launch_note(scope, it, &point));
    Some(Finding {
        op: visit.op,
        message,
        notes: Vec::from_iter(notes),
    })
}

/// Whether there is no element even for the first work-item, of a launch whose size is unknown. That
/// size is then likely to be zero. An index that is written as a constant is wrong at any size.
fn may_be_empty_launch(scope: &Scope, visit: &Visit, index: Expression, size: Expression) -> bool {
    let Some(device) = scope.device(visit.frame).filter(|it| it.launch.is_some()) else {
        return false;
    };
    let is_unknown = [device.grid_size, device.group_size]
        .as_flattened()
        .iter()
        .any(Option::is_none);
    let (least, size) = (
        scope.expressions.range(index).low,
        scope.expressions.range(size).high,
    );
    let is_computed = |it: &Value| {
        it.ty().kind() == TypeKind::Index
            && it
                .definition()
                .is_none_or(|op| op.name() != "arith.constant")
    };
    is_unknown && (size == 0 || least >= size && visit.op.operands().iter().any(is_computed))
}

pub fn ids_at(scope: &Scope, ids: [Expression; 3], point: &Ranges) -> String {
    format!(
        "({})",
        list(ids.map(|it| scope.expressions.value_at(it, point)))
    )
}

pub fn launch_note<'e>(
    scope: &Scope,
    device: Device<'e>,
    point: &Ranges,
) -> Option<(Op<'e>, String)> {
    let size = |it: Option<_>| {
        it.map_or("?".into(), |it| {
            scope.expressions.value_at(it, point).to_string()
        })
    };
    let [grid, group] =
        [device.grid_size, device.group_size].map(|sizes| sizes.map(size).join("x"));
    Some((
        device.launch?,
        format!("launched here, with {grid} groups of {group} work-items"),
    ))
}
