//! LLVM saturates an f32 to 16 signed bits with 32768 for the lower bound, and not -32768. It also
//! makes such a conversion of a plain one that is then clamped to that range.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "short-saturation",
    reports: &[211703],
    versions: &[23],
    chips: &["gfx8*", "gfx9*", "gfx10*"],
    remedy: Remedy::hide(&["llvm.fptosi.sat", "fptosi"], saturate_wider),
};

fn saturate_wider<'m>(conversion: Instruction<'m>, _: &Context<'m>) {
    let (float, ty) = (conversion.operand(0), conversion.ty());
    if float.ty().scalar().float_name() != Some("f32") {
        return;
    }
    if conversion.is_call() && ty.lane_bits() == 16 {
        expand_lanes(conversion, |builder, float| {
            let word = ty.scalar().with_integer_bits(32);
            let mut result = *builder.intrinsic("llvm.fptosi.sat", &[word, float.ty()], &[float]);
            for (name, bound) in [("llvm.smax", i16::MIN), ("llvm.smin", i16::MAX)] {
                result = *builder.intrinsic(name, &[word], &[result, word.integer(bound as u64)]);
            }
            builder.cast(LLVMTrunc, result, ty.scalar())
        });
    } else if !conversion.is_call() && ty.lane_bits() > 16 && is_clamped(conversion) {
        let builder = Builder::before(conversion);
        conversion.replace_with(*builder.intrinsic("llvm.fptosi.sat", &[ty, float.ty()], &[float]));
    }
}

fn is_clamped(conversion: Instruction) -> bool {
    let is_bound = |it| has_constant_lane(it, |bound| matches!(bound as u16, 0x7FFF | 0x8000));
    let mut users = users_of(*conversion, |it| is_move(*it)).into_iter();
    users.any(|it| is_kind(*it, &["llvm.smin", "llvm.smax", "icmp"]) && it.operands().any(is_bound))
}
