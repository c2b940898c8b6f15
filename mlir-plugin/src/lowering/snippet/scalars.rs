//! Arithmetic in a snippet. On vectors it works element by element.

use super::{Snippet, Val};
use crate::mlir::{Attribute, Type};
use std::fmt::Display;

/// A value, or a number that takes the type of the other operand.
pub trait Operand<'e> {
    fn to_val(self, snippet: &Snippet<'e>, ty: Type<'e>) -> Val<'e>;
}

impl<'e> Operand<'e> for Val<'e> {
    fn to_val(self, _: &Snippet<'e>, _: Type<'e>) -> Val<'e> {
        self
    }
}

impl<'e> Operand<'e> for i64 {
    fn to_val(self, snippet: &Snippet<'e>, ty: Type<'e>) -> Val<'e> {
        snippet.integer(ty, self)
    }
}

impl<'e> Operand<'e> for f64 {
    fn to_val(self, snippet: &Snippet<'e>, ty: Type<'e>) -> Val<'e> {
        snippet.float(ty, self)
    }
}

impl<'e> Snippet<'e> {
    fn constant(&self, ty: Type<'e>, literal: impl Display) -> Val<'e> {
        if ty.is_vector() {
            return self.emit(ty, format!("arith.constant dense<{literal}> : {ty}"));
        }
        self.emit(ty, format!("arith.constant {literal} : {ty}"))
    }

    pub fn integer(&self, ty: Type<'e>, value: i64) -> Val<'e> {
        self.constant(ty, value)
    }

    /// An integer or a float attribute of that type.
    pub fn constant_like(&self, constant: Attribute, ty: Type<'e>) -> Val<'e> {
        self.emit(ty, format!("arith.constant {}", constant.text()))
    }

    pub fn index(&self, value: i64) -> Val<'e> {
        self.integer(self.ty("index"), value)
    }

    pub fn float(&self, ty: Type<'e>, value: f64) -> Val<'e> {
        // Only hexadecimal spells infinities and NaNs.
        let double = self.constant(self.like(ty, "f64"), format!("{:#X}", value.to_bits()));
        self.convert_float(double, ty.scalar())
    }

    pub fn poison(&self, ty: Type<'e>) -> Val<'e> {
        self.emit(ty, format!("ub.poison : {ty}"))
    }

    /// The operation `name` of `arith`, on two values of one type.
    pub fn arith(&self, name: &str, left: Val<'e>, right: impl Operand<'e>) -> Val<'e> {
        let (ty, right) = (left.ty, right.to_val(self, left.ty));
        self.emit(ty, format!("arith.{name} {left}, {right} : {ty}"))
    }

    /// The operation `name` of `math`, on values of one type.
    pub fn math(&self, name: &str, operands: &[Val<'e>]) -> Val<'e> {
        let ty = operands[0].ty;
        self.emit(ty, format!("math.{name} {} : {ty}", super::list(operands)))
    }

    pub fn compare(&self, predicate: &str, left: Val<'e>, right: impl Operand<'e>) -> Val<'e> {
        let (ty, right) = (left.ty, right.to_val(self, left.ty));
        let name = if ty.scalar().is_float() {
            "cmpf"
        } else {
            "cmpi"
        };
        let text = format!("arith.{name} {predicate}, {left}, {right} : {ty}");
        self.emit(self.like(ty, "i1"), text)
    }

    pub fn select(&self, condition: Val<'e>, then: Val<'e>, other: impl Operand<'e>) -> Val<'e> {
        let (ty, other) = (then.ty, other.to_val(self, then.ty));
        let types = format!("{}, {ty}", condition.ty);
        self.emit(
            ty,
            format!("arith.select {condition}, {then}, {other} : {types}"),
        )
    }

    /// The cast `name` of `arith` to another element type, unless the value has that already.
    pub fn cast(&self, name: &str, value: Val<'e>, element: impl Display) -> Val<'e> {
        let ty = self.like(value.ty, element);
        if ty == value.ty {
            return value;
        }
        self.emit(ty, format!("arith.{name} {value} : {} to {ty}", value.ty))
    }

    /// Truncates an integer, or extends it with zeros.
    pub fn resize(&self, value: Val<'e>, bits: u32) -> Val<'e> {
        let is_wider = bits > value.ty.scalar().bits();
        let name = if is_wider { "extui" } else { "trunci" };
        self.cast(name, value, format!("i{bits}"))
    }

    pub fn convert_float(&self, value: Val<'e>, element: Type<'e>) -> Val<'e> {
        let is_wider = element.bits() > value.ty.scalar().bits();
        self.cast(if is_wider { "extf" } else { "truncf" }, value, element)
    }

    /// An integer or a float, as an integer of the same bits.
    pub fn bits_of(&self, value: Val<'e>) -> Val<'e> {
        self.cast("bitcast", value, format!("i{}", value.ty.scalar().bits()))
    }

    /// One step of a reduction, whose kind is spelt as in `gpu` and `vector`.
    pub fn combine(&self, kind: &str, left: Val<'e>, right: Val<'e>) -> Val<'e> {
        let name = match kind {
            "add" | "mul" if left.ty.scalar().is_float() => &format!("{kind}f"),
            "add" | "mul" | "and" | "or" | "xor" => &format!("{kind}i"),
            _ => kind,
        };
        self.arith(name, left, right)
    }
}
