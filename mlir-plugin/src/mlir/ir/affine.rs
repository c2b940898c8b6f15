//! The expressions of affine maps.

use crate::mlir::{
    bridge::{self, Sink, collect},
    handles::{Attribute, Op},
};

/// One step of an expression, with what its operands came to.
pub enum AffineTerm<T> {
    /// The dimensions come first, and then the symbols.
    Operand(usize),
    Constant(i64),
    Add(T, T),
    Multiply(T, T),
    Floor(T, T),
    Ceiling(T, T),
    Modulo(T, T),
}

impl Attribute<'_> {
    /// What each result of an affine map comes to.
    pub fn evaluate<T>(self, mut step: impl FnMut(AffineTerm<T>) -> T) -> Vec<T> {
        // SAFETY: this allows for other kinds.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListAffineTerms(self, sink) };
        let mut stack = Vec::new();
        for &[kind, number] in collect(query, |&it| it).as_chunks().0 {
            let mut binary = |term: fn(T, T) -> AffineTerm<T>| {
                let (right, left) = (stack.pop(), stack.pop());
                term(
                    left.expect("it has two operands"),
                    right.expect("it has two operands"),
                )
            };
            let term = match kind as u8 {
                b'+' => binary(AffineTerm::Add),
                b'*' => binary(AffineTerm::Multiply),
                b'_' => binary(AffineTerm::Floor),
                b'^' => binary(AffineTerm::Ceiling),
                b'%' => binary(AffineTerm::Modulo),
                b'c' => AffineTerm::Constant(number),
                _ => AffineTerm::Operand(number as usize),
            };
            stack.push(step(term));
        }
        stack
    }
}

impl Op<'_> {
    /// Whether its `map` divides by anything but a positive constant.
    pub fn has_variable_divisor(self) -> bool {
        let mut found = false;
        let is_positive_constant = |term: AffineTerm<bool>| match term {
            AffineTerm::Constant(number) => number > 0,
            AffineTerm::Floor(_, is_fixed)
            | AffineTerm::Ceiling(_, is_fixed)
            | AffineTerm::Modulo(_, is_fixed) => {
                found |= !is_fixed;
                false
            }
            _ => false,
        };
        if let Some(map) = self.attribute("map") {
            map.evaluate(is_positive_constant);
        }
        found
    }
}
