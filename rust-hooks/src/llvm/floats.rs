//! Comparing and negating floating-point values.

use super::{Builder, Instruction, Op, Value, builder::UNNAMED};
use llvm_sys::core::*;

pub use llvm_sys::LLVMRealPredicate as FloatPredicate;

impl Instruction<'_> {
    /// That of an `fcmp`.
    pub(crate) fn float_predicate(self) -> Option<FloatPredicate> {
        self.is_a(Op::LLVMFCmp)
            // SAFETY: it is an `fcmp`, as tested.
            .then(|| unsafe { LLVMGetFCmpPredicate(self.raw) })
    }
}

impl<'m> Builder<'m> {
    pub(crate) fn compare_floats(
        &self,
        predicate: FloatPredicate,
        left: Value,
        right: Value,
    ) -> Value<'m> {
        assert!(left.ty().is_float() && left.ty() == right.ty());
        let (left, right) = (self.operand(left), self.operand(right));
        // SAFETY: they are floats of one type, as checked.
        let result = unsafe { LLVMBuildFCmp(self.at(), predicate, left, right, UNNAMED) };
        self.module.value(result)
    }

    pub(crate) fn negate_float(&self, value: Value) -> Value<'m> {
        assert!(value.ty().scalar().is_float());
        // SAFETY: it is a float or a vector of them, as checked.
        let result = unsafe { LLVMBuildFNeg(self.at(), self.operand(value), UNNAMED) };
        self.module.value(result)
    }
}
