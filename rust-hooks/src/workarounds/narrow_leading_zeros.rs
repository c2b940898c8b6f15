//! LLVM turns `x == 0 ? -1 : ctlz(x)` into one instruction. For a type of under 32 bits, it extends
//! `x` first, and so counts the new zeros too.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "narrow-leading-zeros",
    reports: &[],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(&["llvm.ctlz"], hide_count),
};

fn hide_count<'m>(count: Instruction<'m>, _: &Context<'m>) {
    let mut users = users_of(count.operand(0), |it| is_move(*it)).into_iter();
    if count.ty().lane_bits() < 32 && users.any(|it| it.is_a(LLVMICmp)) {
        wrap_result(count, hidden);
    }
}
