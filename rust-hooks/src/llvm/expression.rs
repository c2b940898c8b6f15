//! What a number or an address is on each iteration: LLVM's scalar evolution.

use super::{Instruction, Loop, Loops, Value, bridge};
use std::ffi::c_void;

pub use bridge::ExpressionKind;

/// Equal expressions are one object, so they compare by address.
#[derive(Clone, Copy)]
pub struct Expression<'a, 'm> {
    raw: *const c_void,
    loops: &'a Loops<'m>,
}

impl<'m> Loops<'m> {
    /// For an integer or a pointer of the function.
    pub fn expression_of(&self, value: Value<'m>) -> Expression<'_, 'm> {
        assert!(value.ty().is_integer() || value.address_space().is_some());
        // SAFETY: LLVM has an expression for each value of those types.
        let raw = unsafe { bridge::mlirHsacoExpressionOf(self.raw, self.module.own(value)) };
        Expression { raw, loops: self }
    }
}

impl<'a, 'm> Loop<'a, 'm> {
    /// The most times that it goes round again.
    pub fn back_edge_count(self) -> Option<Expression<'a, 'm>> {
        let loops = self.loops;
        // SAFETY: the loop is of these analyses.
        let raw = unsafe { bridge::mlirHsacoBackEdgeCount(loops.raw, self.raw) };
        (!raw.is_null()).then_some(Expression { raw, loops })
    }

    /// Whether it always goes round that many times, with no exit that depends on data.
    pub fn has_exact_count(self) -> bool {
        // SAFETY: the loop is of these analyses.
        unsafe { bridge::mlirHsacoHasExactCount(self.loops.raw, self.raw) }
    }
}

impl PartialEq for Expression<'_, '_> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl<'a, 'm> Expression<'a, 'm> {
    fn facts(self) -> bridge::ExpressionFacts {
        // SAFETY: an expression lives until its analyses are borrowed exclusively.
        unsafe { bridge::mlirHsacoDescribeExpression(self.loops.raw, self.raw) }
    }

    pub fn kind(self) -> ExpressionKind {
        self.facts().kind
    }

    pub fn bits(self) -> u32 {
        self.facts().bits
    }

    /// A recurrence's are its start and its steps.
    pub fn operands(self) -> Vec<Self> {
        // SAFETY: each index is below the count.
        let operand = |index| unsafe { bridge::mlirHsacoExpressionOperand(self.raw, index) };
        let raws = (0..self.facts().operand_count).map(operand);
        raws.map(|raw| Self { raw, ..self }).collect()
    }

    /// The loop that a recurrence steps with.
    pub fn stepping_loop(self) -> Option<Loop<'a, 'm>> {
        self.loops.handle(self.facts().stepping_loop)
    }

    /// The pointer that an address is an offset from.
    pub fn pointer_base(self) -> Self {
        // SAFETY: it takes any expression.
        let raw = unsafe { bridge::mlirHsacoPointerBase(self.loops.raw, self.raw) };
        Self { raw, ..self }
    }

    /// What to add to `other` to get it, if that is a small constant.
    pub fn constant_distance_from(self, other: Self) -> Option<i32> {
        let mut distance = 0;
        // SAFETY: both are of these analyses, and the bridge compares their types.
        let is_constant = unsafe {
            bridge::mlirHsacoConstantDistance(self.loops.raw, self.raw, other.raw, &mut distance)
        };
        is_constant.then_some(distance)
    }

    /// The least and the most that it can be.
    pub fn signed_range(self) -> Option<(i64, i64)> {
        if self.bits() > 64 {
            return None;
        }
        let (mut least, mut most) = (0, 0);
        // SAFETY: its bounds fit, as checked.
        unsafe { bridge::mlirHsacoSignedRange(self.loops.raw, self.raw, &mut least, &mut most) };
        Some((least, most))
    }

    pub fn is_invariant_in(self, around: Loop<'a, 'm>) -> bool {
        // SAFETY: both are of these analyses.
        unsafe { bridge::mlirHsacoIsInvariant(self.loops.raw, self.raw, around.raw) }
    }

    /// Computes it just before `place`, unless that cannot be done or might trap.
    pub fn expand_before(self, place: Instruction<'m>) -> Option<Value<'m>> {
        assert!(!place.is_erased());
        // SAFETY: the place is in a block, and the bridge checks that the operands reach it.
        let raw = unsafe { bridge::mlirHsacoExpand(self.loops.raw, self.raw, place.raw) };
        self.loops.module.optional(raw)
    }
}
