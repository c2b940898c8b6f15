//! LLVM folds `(a + b) + 0 + carry` into `a + b + carry`, and the same with differences, even where
//! the carry out of the outer sum is used. The carry of the inner sum then leaks into it.

use super::tools::*;
use crate::llvm::Predicate::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "carry-out",
    reports: &[204362],
    versions: &[22],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(
        &["add", "sub", "icmp", "llvm.uadd.*", "llvm.usub.*"],
        hide_inner_sum,
    ),
};

fn hide_inner_sum<'m>(instruction: Instruction<'m>, context: &Context<'m>) {
    let Some([left, right]) = terms_with_carry_out(instruction) else {
        return;
    };
    for (term, other) in [(left, right), (right, left)] {
        if let Some(maker) = term.as_instruction()
            && may_hold_sum(term)
            && may_leave_only_carry(context.facts().bits(other, instruction))
        {
            wrap_result(maker, hidden);
        }
    }
}

/// The terms of a sum or a difference whose carry out the back end will compute.
fn terms_with_carry_out(instruction: Instruction<'_>) -> Option<[Value<'_>; 2]> {
    let [left, right] = [0, 1].map(|index| instruction.operand(index));
    if !left.ty().scalar().is_integer() {
        return None;
    }
    match instruction.op() {
        Some(LLVMICmp) => compared_terms(instruction),
        // The words of a wide sum are joined by carries.
        Some(LLVMAdd | LLVMSub) => (left.ty().lane_bits() > 64).then_some([left, right]),
        _ => Some([left, right]),
    }
}

/// The comparisons that the back end turns into a test of the carry.
fn compared_terms(comparison: Instruction<'_>) -> Option<[Value<'_>; 2]> {
    let is_equality = match comparison.predicate()? {
        LLVMIntEQ | LLVMIntNE => true,
        LLVMIntULT | LLVMIntULE | LLVMIntUGT | LLVMIntUGE => false,
        _ => return None,
    };
    let [left, right] = [0, 1].map(|index| comparison.operand(index));

    for (one, other) in [(left, right), (right, left)] {
        if let Some(sum) = as_op(one, LLVMAdd) {
            let is_increment = || has_constant_lane(sum.operand(1), |it| it == 1);
            let wraps_to_zero = is_equality && other.is_constant() && is_increment();
            if wraps_to_zero || !is_equality && sum.operands().any(|it| it == other) {
                return Some([sum.operand(0), sum.operand(1)]);
            }
        }
        if !is_equality
            && let Some(inverse) = as_op(one, LLVMXor)
            && inverse.operand(1).is_constant()
        {
            return Some([inverse.operand(0), other]);
        }
    }
    let is_difference = |it: Instruction| it.is_a(LLVMSub) && it.operands().any(|it| it == right);
    (!is_equality && left.consumers().any(is_difference)).then_some([left, right])
}

/// Whether some word of it may be the result of a 32-bit sum or difference.
fn may_hold_sum(term: Value) -> bool {
    let moves_words = |it: Instruction| {
        let is_wide = it.ty().is_sized() && it.ty().lane_bits() > 32;
        let packs = is_wide && is_kind(*it, &["shl", "lshr", "ashr", "or", "and"]);
        packs || is_resize(*it) || is_move(*it)
    };
    let sums = ["add", "sub", "mul", "extractvalue"];
    sources_of(term, moves_words)
        .into_iter()
        .any(|it| is_kind(it, &sums))
}

/// Whether a term may be a carry, or may be zero in a word that a carry goes into.
fn may_leave_only_carry(term: BitFacts) -> bool {
    match term.width {
        ..=32 => term.unsigned() <= 1 || term.signed() <= 1,
        33..=64 => term.unsigned() <= 32 || term.signed() <= 1,
        _ => true,
    }
}
