//! An `or` of more than 32 bits is split into words. If a word of one operand is all ones, LLVM
//! folds that word's `or` to a move, and can then take the wrong word of the operand for it.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "vector-or-lane",
    reports: &[189655],
    versions: &[22],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(&["or"], hide_ones),
};

fn hide_ones<'m>(or: Instruction<'m>, context: &Context<'m>) {
    let ty = or.ty();
    if ty.size() <= 4 || ty.lane_bits() == 1 {
        return;
    }
    for index in [0, 1] {
        let operand = or.operand(index);
        // Those are split before selection.
        if operand.is_constant() && ty.lanes().is_none() {
            continue;
        }
        let lanes = context.facts().bits_of_lanes(operand, or);
        if lanes.iter().any(|it| it.one_count >= it.width.min(32)) {
            wrap_operand(or, index, hidden);
        }
    }
}
