//! The scalars, sizes, strides and offsets that are the same whenever the program runs.

use super::{Extent, Slice, Symbols, dynamic_size, sources_of};
use crate::mlir::{Attribute, DYNAMIC, Op, Type, Value};
use mlir_hsaco_core::internal::try_reachable;
use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
};

/// A number in a memref's descriptor.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Field {
    Offset,
    Size(usize),
    Stride(usize),
}

impl Field {
    /// In the descriptor's order.
    pub fn all(rank: usize) -> Vec<Self> {
        let (sizes, strides) = ((0..rank).map(Self::Size), (0..rank).map(Self::Stride));
        [Self::Offset]
            .into_iter()
            .chain(sizes)
            .chain(strides)
            .collect()
    }

    /// Its value, if the type states it.
    pub fn in_type(self, ty: Type) -> Option<i64> {
        let number = match self {
            Self::Offset => ty.strides_and_offset()?.1,
            Self::Size(dimension) => *ty.shape().get(dimension)?,
            Self::Stride(dimension) => *ty.strides_and_offset()?.0.get(dimension)?,
        };
        (number != DYNAMIC).then_some(number)
    }
}

/// A scalar, or a field of a memref.
type Query<'e> = (Value<'e>, Option<Field>);

/// A longer chain of operations counts as unknown, which bounds the stack.
const MAX_DEPTH: u32 = 200;

pub struct Constants<'e> {
    symbols: Rc<Symbols<'e>>,
    answers: RefCell<HashMap<Query<'e>, Option<Attribute<'e>>>>,
    depth: Cell<u32>,
}

impl<'e> Constants<'e> {
    pub fn new(symbols: Rc<Symbols<'e>>) -> Self {
        Self {
            symbols,
            answers: RefCell::default(),
            depth: Cell::new(0),
        }
    }

    /// An integer or a float.
    pub fn scalar(&self, value: Value<'e>) -> Option<Attribute<'e>> {
        self.answer((value, None))
    }

    /// With its sign extended.
    pub fn integer(&self, value: Value<'e>) -> Option<i64> {
        self.scalar(value)?.integers().pop()
    }

    pub fn field(&self, memref: Value<'e>, field: Field) -> Option<i64> {
        let stated = field.in_type(memref.ty());
        stated.or_else(|| self.answer((memref, Some(field)))?.integers().pop())
    }

    fn answer(&self, query: Query<'e>) -> Option<Attribute<'e>> {
        if let Some(&known) = self.answers.borrow().get(&query) {
            return known;
        }
        if self.depth.get() == MAX_DEPTH {
            return None;
        }
        // A value that is computed from itself is unknown.
        self.answers.borrow_mut().insert(query, None);
        self.depth.update(|it| it + 1);
        let answer = self.common_to_sources(query);
        self.depth.update(|it| it - 1);
        self.answers.borrow_mut().insert(query, answer);
        answer
    }

    /// A value that a loop or a recursion only passes on adds nothing.
    fn common_to_sources(&self, (start, field): Query<'e>) -> Option<Attribute<'e>> {
        let mut common = None;
        let step = |value: Value<'e>| {
            let known = self
                .answers
                .borrow()
                .get(&(value, field))
                .copied()
                .flatten();
            let own = known.or_else(|| self.made_here(value, field));
            match own {
                Some(own) if *common.get_or_insert(own) == own => Ok(Vec::new()),
                Some(_) => Err(()),
                None => self.passed_on(value).ok_or(()),
            }
        };
        try_reachable([start], step).ok()?;
        common
    }

    fn passed_on(&self, value: Value<'e>) -> Option<Vec<Value<'e>>> {
        let keep_layout = [
            "memref.cast",
            "memref.memory_space_cast",
            "memref.assume_alignment",
        ];
        if let Some(op) = value
            .definition()
            .filter(|it| keep_layout.contains(&it.name()))
        {
            return Some(op.operands());
        }
        if value
            .as_parameter()
            .is_some_and(|(it, _)| self.symbols.has_unknown_callers(it))
        {
            return None;
        }
        sources_of(value, &self.symbols)
    }

    fn made_here(&self, value: Value<'e>, field: Option<Field>) -> Option<Attribute<'e>> {
        let Some(field) = field else {
            return self.fold(value);
        };
        let stated = field.in_type(value.ty());
        let number = stated.or_else(|| self.field_of_result(value.definition()?, field))?;
        Some(value.ty().index_attribute(number))
    }

    fn fold(&self, value: Value<'e>) -> Option<Attribute<'e>> {
        let op = value.definition()?;
        let field = match (op.dialect(), op.name()) {
            (_, "memref.dim") => Field::Size(self.integer(op.operand(1))?.try_into().ok()?),
            (_, "memref.extract_strided_metadata") => {
                let place = op.results().iter().position(|&it| it == value)?;
                Field::all(op.operand(0).ty().rank())[place.checked_sub(1)?]
            }
            // The folders of `math` need not round as the host's library does.
            ("arith" | "index" | "affine", _) | (_, "llvm.mlir.constant") => {
                return value.fold(|operand| self.scalar(operand));
            }
            _ => return None,
        };
        Some(
            value
                .ty()
                .index_attribute(self.field(op.operand(0), field)?),
        )
    }

    fn extent(&self, extent: Extent<'e>) -> Option<i64> {
        match extent {
            Extent::Static(number) => Some(number),
            Extent::Dynamic(value) => self.integer(value),
        }
    }

    fn product_of_sizes(&self, memref: Value<'e>, dimensions: &[usize]) -> Option<i64> {
        let mut sizes = dimensions
            .iter()
            .map(|&it| self.field(memref, Field::Size(it)));
        sizes.try_fold(1i64, |product, size| product.checked_mul(size?))
    }

    fn field_of_result(&self, op: Op<'e>, field: Field) -> Option<i64> {
        let result = op.results()[0];
        match (op.name(), field) {
            ("memref.transpose", _) => {
                let from = |it: usize| Some(*op.integers("permutation").get(it)? as usize);
                let field = match field {
                    Field::Offset => field,
                    Field::Size(dimension) => Field::Size(from(dimension)?),
                    Field::Stride(dimension) => Field::Stride(from(dimension)?),
                };
                self.field(op.operand(0), field)
            }
            ("memref.collapse_shape", Field::Size(dimension)) => {
                self.product_of_sizes(op.operand(0), &group_of(op, dimension)?)
            }
            (_, Field::Size(dimension)) => self.extent(dynamic_size(op, dimension)?),
            ("memref.collapse_shape" | "memref.expand_shape", Field::Offset) => {
                self.field(op.operand(0), field)
            }
            ("memref.reinterpret_cast", Field::Offset) => self.extent(Slice::of(op).offsets[0]),
            ("memref.reinterpret_cast", Field::Stride(dimension)) => {
                self.extent(*Slice::of(op).strides.get(dimension)?)
            }
            ("memref.subview", _) => self.field_of_subview(op, field),
            (name, Field::Stride(dimension)) if result.ty().has_identity_layout() => {
                let is_dense = match name {
                    "memref.alloc" | "memref.alloca" | "gpu.alloc" | "memref.view" => true,
                    "memref.collapse_shape" | "memref.expand_shape" => self.is_dense(op.operand(0)),
                    _ => false,
                };
                is_dense.then(|| self.dense_stride(result, dimension))?
            }
            _ => None,
        }
    }

    fn dense_stride(&self, memref: Value<'e>, dimension: usize) -> Option<i64> {
        let inner: Vec<_> = (dimension + 1..memref.ty().rank()).collect();
        self.product_of_sizes(memref, &inner)
    }

    /// A type with no layout does not prove it: a `reinterpret_cast` can give one any strides.
    fn is_dense(&self, memref: Value<'e>) -> bool {
        (0..memref.ty().rank()).all(|dimension| {
            let stride = self.field(memref, Field::Stride(dimension));
            stride.is_some() && stride == self.dense_stride(memref, dimension)
        })
    }

    fn field_of_subview(&self, op: Op<'e>, field: Field) -> Option<i64> {
        let (source, slice) = (op.operand(0), Slice::of(op));
        let scaled = |extent, dimension| match self.extent(extent)? {
            0 => Some(0),
            steps => steps.checked_mul(self.field(source, Field::Stride(dimension))?),
        };
        if let Field::Stride(dimension) = field {
            // Of several sizes of 1, the shapes do not show which was dropped.
            let drops = slice.kept.len() < slice.sizes.len();
            if drops && op.ty().shape().get(dimension) == Some(&1) {
                return None;
            }
            let place = *slice.kept.get(dimension)?;
            return scaled(slice.strides[place], place);
        }
        let mut offset = self.field(source, Field::Offset)?;
        for (dimension, &steps) in slice.offsets.iter().enumerate() {
            offset = offset.checked_add(scaled(steps, dimension)?)?;
        }
        Some(offset)
    }
}

/// The dimensions that a `memref.collapse_shape` makes one of.
fn group_of(op: Op, dimension: usize) -> Option<Vec<usize>> {
    let groups = op.attribute("reassociation")?.elements();
    let members = groups.get(dimension)?.elements().into_iter();
    Some(
        members
            .flat_map(Attribute::integers)
            .map(|it| it as usize)
            .collect(),
    )
}
