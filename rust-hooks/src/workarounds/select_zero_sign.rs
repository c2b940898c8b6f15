//! LLVM makes a minimum of `a < b ? a : b`, and a maximum likewise. Between two zeros the select
//! gives `b`, but the instruction takes -0.0 to be less than 0.0.

use super::tools::*;
use crate::llvm::{FastMath, FloatPredicate::*};

pub const WORKAROUND: Workaround = Workaround {
    name: "select-zero-sign",
    reports: &[],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(&["select"], hide_arm),
};

fn hide_arm<'m>(select: Instruction<'m>, _: &Context<'m>) {
    let Some(comparison) = as_op(select.operand(0), LLVMFCmp) else {
        return;
    };
    let [then, other] = [1, 2].map(|it| select.operand(it));
    let [smaller, larger] = match comparison.float_predicate() {
        Some(LLVMRealOLT | LLVMRealULT) => [0, 1].map(|it| comparison.operand(it)),
        Some(LLVMRealOGT | LLVMRealUGT) => [1, 0].map(|it| comparison.operand(it)),
        _ => return,
    };
    let is_minimum = is_like(then, smaller) && is_like(other, larger);
    let is_maximum = is_like(then, larger) && is_like(other, smaller);
    if !(is_minimum || is_maximum) || select.fast_math() & FastMath::NO_SIGNED_ZEROS != 0 {
        return;
    }
    // The fold needs one operand that cannot be a NaN.
    let is_number = |it: Value| it.is_constant() || is_converted_integer(it);
    let rules_out_nan = (select.fast_math() | comparison.fast_math()) & FastMath::NO_NANS != 0;
    let may_fold = rules_out_nan || is_number(then) || is_number(other);
    if may_fold && may_be_zero(then, is_minimum) && may_be_zero(other, is_maximum) {
        wrap_operand(select, if other.is_constant() { 2 } else { 1 }, hidden);
    }
}

/// The match looks through a change of width, and takes either zero for the other.
fn is_like<'m>(arm: Value<'m>, compared: Value<'m>) -> bool {
    let plain = |value| strip(value, |it| is_kind(*it, &["fpext", "fptrunc"]));
    plain(arm) == plain(compared)
        || float_constant(arm).is_some_and(|it| Some(it) == float_constant(compared))
}

fn is_converted_integer(value: Value) -> bool {
    let keeps_number =
        |it: Instruction| is_move(*it) || is_kind(*it, &["fneg", "fpext", "fptrunc", "llvm.fabs"]);
    is_kind(strip(value, keeps_number), &["sitofp", "uitofp"])
}

fn may_be_zero(value: Value, is_negative: bool) -> bool {
    let mut lanes = value
        .constant_lanes()
        .into_iter()
        .filter_map(Value::as_float);
    !value.is_constant() || lanes.any(|it| it == 0.0 && it.is_sign_negative() == is_negative)
}
