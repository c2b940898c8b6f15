//! Operations that give another view of a buffer.

use crate::mlir::{DYNAMIC, Op, Value};

const VIEWS: [&str; 11] = [
    "memref.assume_alignment",
    "memref.cast",
    "memref.collapse_shape",
    "memref.expand_shape",
    "memref.memory_space_cast",
    "memref.reinterpret_cast",
    "memref.reshape",
    "memref.subview",
    "memref.transpose",
    "memref.view",
    "vector.type_cast",
];

/// The memref that it is a view of.
pub fn viewed(value: Value<'_>) -> Option<Value<'_>> {
    let op = value.definition()?;
    let is_base = op.name() == "memref.extract_strided_metadata" && value.ty().is_memref();
    (is_base || VIEWS.contains(&op.name())).then(|| op.operand(0))
}

pub fn strip_views(mut value: Value<'_>) -> Value<'_> {
    while let Some(source) = viewed(value) {
        value = source;
    }
    value
}

/// An offset, a size or a stride that an operation is given.
#[derive(Clone, Copy)]
pub enum Extent<'e> {
    Static(i64),
    Dynamic(Value<'e>),
}

fn mixed<'e>(numbers: &[i64], values: &[Value<'e>]) -> Vec<Extent<'e>> {
    let mut values = values.iter();
    let extent = |&number| match number {
        DYNAMIC => Extent::Dynamic(*values.next().expect("the verifier counts them")),
        _ => Extent::Static(number),
    };
    numbers.iter().map(extent).collect()
}

/// What a `memref.subview` or a `memref.reinterpret_cast` is given.
pub struct Slice<'e> {
    pub offsets: Vec<Extent<'e>>,
    pub sizes: Vec<Extent<'e>>,
    pub strides: Vec<Extent<'e>>,
    /// For each dimension of the result, its place in those lists. A subview may drop sizes of 1.
    pub kept: Vec<usize>,
}

impl<'e> Slice<'e> {
    pub fn of(op: Op<'e>) -> Self {
        let groups = op.operand_groups();
        let list = |name, group: usize| mixed(&op.integers(name), &groups[group]);
        let (shape, mut kept) = (op.ty().shape(), Vec::new());
        for (place, size) in op.integers("static_sizes").into_iter().enumerate() {
            let is_whole = op.name() != "memref.subview";
            if is_whole || shape.get(kept.len()) == Some(&size) {
                kept.push(place);
            }
        }
        Self {
            offsets: list("static_offsets", 1),
            sizes: list("static_sizes", 2),
            strides: list("static_strides", 3),
            kept,
        }
    }
}

/// One size of the memref that `op` gives, if `op` is told it.
pub fn dynamic_size(op: Op<'_>, dimension: usize) -> Option<Extent<'_>> {
    let values = match op.name() {
        "memref.alloc" | "memref.alloca" => op.operand_groups().swap_remove(0),
        "gpu.alloc" => op.operand_groups().swap_remove(1),
        "memref.view" => op.operands().split_off(2),
        "memref.expand_shape" => {
            let sizes = mixed(&op.integers("static_output_shape"), &op.operands()[1..]);
            return sizes.get(dimension).copied();
        }
        "memref.subview" | "memref.reinterpret_cast" => {
            let slice = Slice::of(op);
            return Some(slice.sizes[*slice.kept.get(dimension)?]);
        }
        _ => return None,
    };
    mixed(op.ty().shape(), &values).get(dimension).copied()
}

/// What an `affine.delinearize_index` divides by, outermost first. Its first size only bounds.
pub fn basis_of(op: Op<'_>) -> Vec<Extent<'_>> {
    let mut basis = mixed(&op.integers("static_basis"), &op.operands()[1..]);
    basis.split_off(basis.len() + 1 - op.results().len())
}
