//! LLVM negates a median of three by negating its operands. With a NaN among them, the instruction
//! gives the least of the others, so the result is then the wrong bound.

use super::tools::*;
use crate::llvm::FastMath;

pub const WORKAROUND: Workaround = Workaround {
    name: "negated-median",
    reports: &[203827],
    versions: &[22],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(
        &["llvm.amdgcn.fmed3", "llvm.minnum", "llvm.minimumnum"],
        hide_median,
    ),
};

/// What LLVM moves a negation up through.
const PASSES_NEGATION: &[&str] = &[
    "fadd",
    "fmul",
    "fpext",
    "fptrunc",
    "select",
    "llvm.fma",
    "llvm.fmuladd",
    "llvm.min*",
    "llvm.max*",
    "llvm.trunc",
    "llvm.rint",
    "llvm.nearbyint",
    "llvm.roundeven",
    "llvm.sin",
    "llvm.canonicalize",
    "llvm.amdgcn.rcp",
    "llvm.amdgcn.sin",
    "llvm.amdgcn.fmed3",
];

fn hide_median<'m>(call: Instruction<'m>, _: &Context<'m>) {
    if call.fast_math() & FastMath::NO_NANS != 0 || !is_median(call) {
        return;
    }
    let users = users_of(*call, |it| is_move(*it) || is_kind(*it, PASSES_NEGATION));
    if users.into_iter().any(may_negate) {
        wrap_result(call, hidden);
    }
}

/// The intrinsic, or a value that is clamped between two constants.
fn is_median(call: Instruction) -> bool {
    let has_bound = |it: Value| it.operands().take(2).any(Value::is_constant);
    let is_raised = |it: Value| is_kind(it, &["llvm.maxnum", "llvm.maximumnum"]) && has_bound(it);
    call.calls_intrinsic("llvm.amdgcn.fmed3") || has_bound(*call) && call.arguments().any(is_raised)
}

fn may_negate(user: Instruction) -> bool {
    let has_negative = || {
        user.operands()
            .filter_map(float_constant)
            .any(f64::is_sign_negative)
    };
    is_kind(*user, &["fneg", "fsub", "xor"])
        || is_kind(*user, &["fmul", "fdiv", "llvm.fma", "llvm.fmuladd"]) && has_negative()
}
