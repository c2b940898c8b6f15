//! When LLVM packs a half with a constant -0.0 above it, it takes that for 0.0 and clears the upper
//! half of the word.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "half-negative-zero",
    reports: &[178018],
    versions: &[22],
    chips: &["gfx9*", "gfx1*"],
    remedy: Remedy::hide(
        &["insertelement", "shufflevector", "select", "store"],
        hide_constants,
    ),
};

fn hide_constants<'m>(user: Instruction<'m>, _: &Context<'m>) {
    // Neighbouring stores of halves are merged into one of a vector.
    let packs = match user.op() {
        Some(LLVMStore) => user.operand(0).ty().is_float(),
        _ => user.ty().lanes().is_some() && user.ty().lane_bits() == 16,
    };
    if !packs {
        return;
    }
    for (index, operand) in user.operands().enumerate() {
        let has_negative_zero = operand.constant_lanes().into_iter().any(is_negative_zero);
        if has_negative_zero
            || has_constant_lane(operand, |it| it == 0x8000) && becomes_halves(user)
        {
            wrap_operand(user, index, hidden);
        }
    }
}

fn is_negative_zero(lane: Value) -> bool {
    is_half(lane)
        && lane
            .as_float()
            .is_some_and(|it| it == 0.0 && it.is_sign_negative())
}

fn becomes_halves(vector: Instruction) -> bool {
    let users = users_of(*vector, |it| is_move(*it));
    users.into_iter().any(|it| is_half(*it))
}
