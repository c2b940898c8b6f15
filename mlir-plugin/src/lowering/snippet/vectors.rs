//! Vectors in a snippet.

use super::{Snippet, Val, list};
use crate::mlir::Type;
use std::fmt::Display;

/// Each position in a shape, in row-major order.
pub fn positions(shape: &[i64]) -> Vec<Vec<i64>> {
    let Some((&last, outer)) = shape.split_last() else {
        return vec![Vec::new()];
    };
    let mut all = Vec::new();
    for start in positions(outer) {
        all.extend((0..last).map(|index| [&start[..], &[index]].concat()));
    }
    all
}

impl<'e> Snippet<'e> {
    pub fn vector(&self, shape: &[i64], element: impl Display) -> Type<'e> {
        let sizes: String = shape.iter().map(|size| format!("{size}x")).collect();
        self.ty(format!("vector<{sizes}{element}>"))
    }

    /// A scalar or a vector like `ty`, of another element.
    pub fn like(&self, ty: Type<'e>, element: impl Display) -> Type<'e> {
        if ty.is_vector() {
            return self.vector(ty.shape(), element);
        }
        self.ty(element)
    }

    /// The element or the smaller vector at a position.
    pub fn extract(&self, vector: Val<'e>, position: &[impl Display]) -> Val<'e> {
        let (from, rest) = (vector.ty, &vector.ty.shape()[position.len()..]);
        let mut ty = from.element();
        if !rest.is_empty() {
            ty = self.vector(rest, ty);
        }
        let position = list(position);
        self.emit(
            ty,
            format!("vector.extract {vector}[{position}] : {ty} from {from}"),
        )
    }

    pub fn insert(&self, part: Val<'e>, vector: Val<'e>, position: &[impl Display]) -> Val<'e> {
        let (position, types) = (list(position), format!("{} into {}", part.ty, vector.ty));
        let text = format!("vector.insert {part}, {vector}[{position}] : {types}");
        self.emit(vector.ty, text)
    }

    pub fn broadcast(&self, value: Val<'e>, ty: Type<'e>) -> Val<'e> {
        self.emit(
            ty,
            format!("vector.broadcast {value} : {} to {ty}", value.ty),
        )
    }

    /// A scalar, in the shape of `other` if that is a vector.
    pub fn splat(&self, value: Val<'e>, other: Type<'e>) -> Val<'e> {
        if !other.is_vector() {
            return value;
        }
        self.broadcast(value, self.like(other, value.ty))
    }

    pub fn reshape(&self, vector: Val<'e>, shape: &[i64]) -> Val<'e> {
        let ty = self.vector(shape, vector.ty.element());
        if ty == vector.ty {
            return vector;
        }
        self.emit(
            ty,
            format!("vector.shape_cast {vector} : {} to {ty}", vector.ty),
        )
    }

    /// The same elements in one dimension.
    pub fn flatten(&self, vector: Val<'e>) -> Val<'e> {
        self.reshape(vector, &[vector.ty.shape().iter().product()])
    }

    /// Dimension `order[n]` becomes the `n`th.
    pub fn transpose(&self, vector: Val<'e>, order: &[usize]) -> Val<'e> {
        if order.is_sorted() {
            return vector;
        }
        let shape: Vec<_> = order.iter().map(|&from| vector.ty.shape()[from]).collect();
        let (from, ty) = (vector.ty, self.vector(&shape, vector.ty.element()));
        let order = list(order);
        self.emit(
            ty,
            format!("vector.transpose {vector}, [{order}] : {from} to {ty}"),
        )
    }

    /// A vector of the parts that `part` gives for each position in its first `rank` dimensions.
    pub fn assemble(&self, ty: Type<'e>, rank: usize, part: impl Fn(&[i64]) -> Val<'e>) -> Val<'e> {
        let mut vector = self.poison(ty);
        for position in positions(&ty.shape()[..rank]) {
            vector = self.insert(part(&position), vector, &position);
        }
        vector
    }
}
