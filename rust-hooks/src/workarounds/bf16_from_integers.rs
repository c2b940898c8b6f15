//! The back end converts an integer to bf16 through an f32, which can round it onto a tie.

use super::tools::*;
use crate::llvm::Predicate;

pub const WORKAROUND: Workaround = Workaround {
    name: "bf16-from-integers",
    reports: &[],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::expand(&["sitofp", "uitofp"], round_once),
};

/// The significant bits of an f32.
const F32_BITS: u32 = 24;

fn round_once<'m>(conversion: Instruction<'m>, _: &Context<'m>) {
    let (ty, op) = (conversion.ty(), conversion.op().expect("it has one"));
    let integers = conversion.operand(0);
    if ty.scalar().float_name() != Some("bf16") || integers.ty().lane_bits() <= F32_BITS {
        return;
    }
    let builder = Builder::before(conversion);
    let round = |lane| round_to_odd(&builder, builder.lane(integers, lane), op == LLVMSIToFP);
    let rounded = build_lanes(&builder, integers.ty(), round);
    let exact = builder.cast(op, rounded, ty.with_lane(conversion.module().f32_type()));
    conversion.replace_with(builder.cast(LLVMFPTrunc, exact, ty));
}

/// Keeps the bits that an f32 holds, and sets the lowest of them if any other was set.
fn round_to_odd<'m>(builder: &Builder<'m>, value: Value<'m>, is_signed: bool) -> Value<'m> {
    let ty = value.ty();
    let compute = |op, left, right| builder.arithmetic(op, left, right);
    let mut magnitude = value;
    if is_signed {
        let is_negative = builder.compare(Predicate::LLVMIntSLT, value, ty.integer(0));
        magnitude = builder.select(is_negative, compute(LLVMSub, ty.integer(0), value), value);
    }
    let arguments = [
        compute(LLVMOr, magnitude, ty.integer(1)),
        ty.with_integer_bits(1).integer(0),
    ];
    let leading_zeros = builder.intrinsic("llvm.ctlz", &[ty], &arguments);
    let ones = compute(LLVMSub, ty.integer(0), ty.integer(1));
    let dropped = compute(LLVMLShr, ones, ty.integer(F32_BITS.into()));
    let dropped = compute(LLVMLShr, dropped, *leading_zeros);
    let carry = compute(LLVMAdd, compute(LLVMAnd, value, dropped), dropped);
    let kept = compute(LLVMXor, dropped, ones);
    compute(LLVMAnd, compute(LLVMOr, value, carry), kept)
}
