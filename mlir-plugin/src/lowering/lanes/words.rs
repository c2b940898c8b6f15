//! Values as 32-bit words, which is all that moves between lanes.

use crate::{
    lowering::snippet::{Snippet, Val},
    mlir::{Type, TypeKind},
};

pub fn can_split(ty: Type) -> bool {
    match ty.scalar().kind() {
        TypeKind::Integer | TypeKind::Float | TypeKind::Complex => ty.element().bits() > 0,
        kind => kind == TypeKind::Index,
    }
}

/// The width of the integer that stands for an element.
fn element_bits(s: &Snippet, ty: Type) -> u32 {
    if ty.scalar().kind() == TypeKind::Index {
        return s.index_bits;
    }
    ty.scalar().bits()
}

fn element_count(ty: Type) -> i64 {
    ty.shape().iter().product()
}

/// Gives the elements another type of the same width.
fn cast_elements<'e>(s: &Snippet<'e>, value: Val<'e>, element: Type<'e>) -> Val<'e> {
    let types = [value.ty.scalar(), element];
    if types.iter().any(|ty| ty.kind() == TypeKind::Index) {
        return s.cast("index_cast", value, element);
    }
    if types.iter().any(|ty| ty.has_signedness()) {
        return s.unrealized_cast(value, s.like(value.ty, element));
    }
    s.cast("bitcast", value, element)
}

/// Unlike `arith.bitcast`, this may change the number of elements.
fn reinterpret<'e>(s: &Snippet<'e>, value: Val<'e>, ty: Type<'e>) -> Val<'e> {
    s.emit(ty, format!("llvm.bitcast {value} : {} to {ty}", value.ty))
}

pub fn split<'e>(s: &Snippet<'e>, value: Val<'e>) -> Vec<Val<'e>> {
    let ty = value.ty;
    if ty.kind() == TypeKind::Complex {
        let part = |name| s.emit(ty.element(), format!("complex.{name} {value} : {ty}"));
        return [split(s, part("re")), split(s, part("im"))].concat();
    }
    let bits = element_bits(s, ty) * element_count(ty) as u32;
    let mut whole = cast_elements(s, value, s.ty(format!("i{}", element_bits(s, ty))));
    if ty.is_vector() {
        whole = reinterpret(s, s.flatten(whole), s.ty(format!("i{bits}")));
    }
    let count = bits.div_ceil(32);
    let padded = s.resize(whole, 32 * count);
    if count == 1 {
        return vec![padded];
    }
    let words = reinterpret(s, padded, s.vector(&[count.into()], "i32"));
    (0..count).map(|index| s.extract(words, &[index])).collect()
}

pub fn join<'e>(s: &Snippet<'e>, words: &[Val<'e>], ty: Type<'e>) -> Val<'e> {
    if ty.kind() == TypeKind::Complex {
        let (real, imaginary) = words.split_at(words.len() / 2);
        let [real, imaginary] = [real, imaginary].map(|part| join(s, part, ty.element()));
        return s.emit(ty, format!("complex.create {real}, {imaginary} : {ty}"));
    }
    let mut padded = words[0];
    if words.len() > 1 {
        let vector = s.vector(&[words.len() as i64], "i32");
        let vector = s.assemble(vector, 1, |position| words[position[0] as usize]);
        padded = reinterpret(s, vector, s.ty(format!("i{}", 32 * words.len())));
    }
    let mut whole = s.resize(padded, element_bits(s, ty) * element_count(ty) as u32);
    if ty.is_vector() {
        let flat = s.vector(&[element_count(ty)], format!("i{}", element_bits(s, ty)));
        whole = s.reshape(reinterpret(s, whole, flat), ty.shape());
    }
    cast_elements(s, whole, ty.scalar())
}

/// The value with `change` applied to each of its words.
pub fn map<'e>(s: &Snippet<'e>, value: Val<'e>, change: impl Fn(Val<'e>) -> Val<'e>) -> Val<'e> {
    let words: Vec<_> = split(s, value).into_iter().map(change).collect();
    join(s, &words, value.ty)
}
