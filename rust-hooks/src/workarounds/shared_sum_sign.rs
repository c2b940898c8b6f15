//! LLVM turns `-(a + b)` into `-a + -b` if the negation ignores the sign of zero. It then gives the
//! sum's other users the negation of that, though they may not ignore it.

use super::tools::*;
use crate::llvm::FastMath;

pub const WORKAROUND: Workaround = Workaround {
    name: "shared-sum-sign",
    reports: &[217573],
    versions: &[23],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(&["fneg", "fsub"], mind_zero_sign),
};

fn mind_zero_sign<'m>(negation: Instruction<'m>, _: &Context<'m>) {
    let flags = negation.fast_math();
    let from_zero = float_constant(negation.operand(0)) == Some(0.0);
    if flags & FastMath::NO_SIGNED_ZEROS == 0 || !(negation.is_a(LLVMFNeg) || from_zero) {
        return;
    }
    let is_shared_sum = |sum: Instruction| {
        is_kind(*sum, &["fadd", "fsub", "llvm.fma", "llvm.fmuladd"])
            && sum.fast_math() & FastMath::NO_SIGNED_ZEROS == 0
            && sum.users().count() > 1
    };
    if negation
        .operands()
        .filter_map(Value::as_instruction)
        .any(is_shared_sum)
    {
        negation.set_fast_math(flags & !FastMath::NO_SIGNED_ZEROS);
    }
}
