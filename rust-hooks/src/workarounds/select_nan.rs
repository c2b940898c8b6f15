//! In `x != K ? y : K`, LLVM puts `x` for the second `K` to save a literal. It does so for an ordered
//! comparison, whose other arm is also taken when `x` is a NaN.

use super::tools::*;
use crate::llvm::FloatPredicate::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "select-nan",
    reports: &[213029],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(&["fcmp"], hide_constant),
};

fn hide_constant<'m>(comparison: Instruction<'m>, _: &Context<'m>) {
    for index in [0, 1] {
        let (constant, variable) = (comparison.operand(index), comparison.operand(1 - index));
        let mut lanes = constant
            .constant_lanes()
            .into_iter()
            .filter_map(Value::as_float);
        if lanes.any(needs_literal)
            && (matches!(
                comparison.float_predicate(),
                Some(LLVMRealONE | LLVMRealUEQ)
            ) || merges_with_another(comparison, variable, constant))
        {
            wrap_operand(comparison, index, hidden);
        }
    }
}

fn needs_literal(constant: f64) -> bool {
    constant.is_finite() && ![0.0, 0.5, 1.0, 2.0, 4.0].contains(&constant.abs())
}

/// Selection makes one comparison of `x < K || x > K`, or of `x != K && !isnan(x)`.
fn merges_with_another<'m>(
    comparison: Instruction<'m>,
    variable: Value<'m>,
    constant: Value<'m>,
) -> bool {
    let is_logic = |it: Instruction| {
        is_kind(*it, &["and", "or", "xor", "select", "freeze"]) && it.ty().lane_bits() == 1
    };
    let is_partner = |other: Instruction<'m>| {
        let tests_nan = matches!(other.float_predicate(), Some(LLVMRealORD | LLVMRealUNO));
        let has = |value| other.operands().any(|it| it == value);
        other != comparison && has(variable) && (tests_nan || has(constant))
    };
    let mut joins = users_of(*comparison, is_logic)
        .into_iter()
        .filter(|&it| is_logic(it));
    joins.any(|join| {
        let sources = sources_of(*join, is_logic).into_iter();
        sources.filter_map(|it| as_op(it, LLVMFCmp)).any(is_partner)
    })
}
