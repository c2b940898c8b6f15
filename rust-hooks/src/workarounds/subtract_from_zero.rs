//! LLVM takes `0.0 - x` for a negation, and folds it into its users as a modifier. Where `x` is 0.0,
//! the difference is 0.0 and the negation is -0.0.

use super::tools::*;
use crate::llvm::FastMath;

pub const WORKAROUND: Workaround = Workaround {
    name: "subtract-from-zero",
    reports: &[],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(&["fsub", "fadd", "llvm.fma", "llvm.fmuladd"], hide_zero),
};

fn hide_zero<'m>(sum: Instruction<'m>, _: &Context<'m>) {
    // The chip has no subtraction of doubles.
    if sum.fast_math() & FastMath::NO_SIGNED_ZEROS != 0 || sum.ty().lane_bits() == 64 {
        return;
    }
    let (terms, subtracts): (&[_], fn(Instruction) -> bool) = match sum.op() {
        Some(LLVMFSub) => (&[0], |_| true),
        Some(LLVMFAdd) => (&[0, 1], has_negated_term),
        _ => (&[2], has_negated_term),
    };
    for &index in terms {
        if may_be_constant_zero(sum.operand(index)) && subtracts(sum) {
            wrap_operand(sum, index, hidden);
        }
    }
}

fn may_be_constant_zero(value: Value) -> bool {
    let keeps_zero =
        |it: Instruction| is_move(*it) || is_kind(*it, &["fneg", "fpext", "fptrunc", "llvm.fabs"]);
    let sources = sources_of(value, keeps_zero).into_iter();
    let mut lanes = sources.flat_map(Value::constant_lanes);
    lanes.any(|it| it.as_float() == Some(0.0))
}

/// Selection turns `0.0 + -x` into a subtraction, and looks for the minus inside products.
fn has_negated_term(sum: Instruction) -> bool {
    let keeps_minus = |it: Instruction| {
        let kinds = ["fmul", "fdiv", "fpext", "fptrunc", "select", "llvm.sin"];
        it == sum || is_move(*it) || is_kind(*it, &kinds)
    };
    let is_minus = |value: Value| {
        let mut lanes = value.constant_lanes().into_iter();
        value.as_instruction().is_some_and(is_negation)
            || lanes.any(|it| matches!(it.as_float(), Some(-1.0 | -2.0)))
    };
    sources_of(*sum, keeps_minus).into_iter().any(is_minus)
}
