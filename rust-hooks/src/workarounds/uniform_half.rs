//! A uniform 16-bit value goes from block to block in a whole register. If a later block packs it
//! into half of one, LLVM forgets to say which half it means, and then takes it to be undefined.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "uniform-half",
    reports: &[],
    versions: &[22, 23],
    chips: &["gfx11*", "gfx12*"],
    remedy: Remedy::hide(PACKERS, hide_operands),
};

/// These pack it, or pass it on as it is to something that may.
const PACKERS: &[&str] = &[
    "insertelement",
    "llvm.copysign",
    "zext",
    "bitcast",
    "trunc",
    "fpext",
    "freeze",
];

fn hide_operands<'m>(user: Instruction<'m>, context: &Context<'m>) {
    for (index, operand) in user.operands().enumerate() {
        let ty = operand.ty();
        let is_half = (ty.is_integer() || ty.is_float()) && (2..=16).contains(&ty.lane_bits());
        let is_from_elsewhere =
            |maker: Instruction| maker.block() != user.block() || maker.is_a(LLVMPHI);
        if is_half
            && operand.as_instruction().is_some_and(is_from_elsewhere)
            && context.target.has("real-true16")
            && !context.facts().is_divergent(operand)
        {
            wrap_operand(user, index, hidden_in_place);
        }
    }
}
