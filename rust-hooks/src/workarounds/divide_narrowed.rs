//! LLVM does a signed division in as few bits as its operands have, and extends the sign of the
//! result. But the most negative value divided by -1 needs one bit more.

use super::tools::*;
use crate::llvm::Predicate;

pub const WORKAROUND: Workaround = Workaround {
    name: "divide-narrowed",
    reports: &[203436],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(&["sdiv"], widen_quotient),
};

/// The most bits that LLVM's quick way of dividing is exact for.
const QUICK_BITS: u32 = 23;

fn widen_quotient<'m>(division: Instruction<'m>, context: &Context<'m>) {
    let divisor = division.operand(1);
    let minus_one = u64::MAX >> 64u32.saturating_sub(division.ty().lane_bits());
    if divisor.is_constant() && !has_constant_lane(divisor, |it| it == minus_one) {
        return;
    }
    let may_overflow = |numerator: BitFacts, divisor: BitFacts| {
        let bits = numerator.signed();
        let is_narrowed = bits < numerator.width && bits <= 32 && !(25..32).contains(&bits);
        let may_be_negative = numerator.may_be_negative() && divisor.may_be_negative();
        is_narrowed && may_be_negative && divisor.signed() <= bits
    };
    rewrite_faulty_lanes(
        division,
        context,
        may_overflow,
        |lane, numerator| match numerator.signed() {
            bits @ ..QUICK_BITS => divide_in_32_bits(lane, |builder, value| {
                let spare = value.ty().integer((32 - (bits + 1)).into());
                builder.arithmetic(LLVMAShr, builder.arithmetic(LLVMShl, value, spare), spare)
            }),
            32 => divide_magnitudes(lane),
            _ => divide_in_32_bits(lane, |_, value| value),
        },
    );
}

/// For a wide division of 32-bit numbers, whose magnitudes and quotient fit 32 unsigned bits.
fn divide_magnitudes(division: Instruction<'_>) -> Value<'_> {
    let (builder, ty) = (Builder::before(division), division.ty());
    let word = ty.with_integer_bits(32);
    let [left, right] = [0, 1].map(|index| builder.cast(LLVMTrunc, division.operand(index), word));
    let may_wrap = ty.with_integer_bits(1).integer(0);
    let magnitude = |value| *builder.intrinsic("llvm.abs", &[word], &[value, may_wrap]);
    let numerator = hidden(&builder, magnitude(left));
    let quotient = builder.arithmetic(LLVMUDiv, numerator, magnitude(right));
    let quotient = builder.cast(LLVMZExt, quotient, ty);
    let signs = builder.arithmetic(LLVMXor, left, right);
    let is_negative = builder.compare(Predicate::LLVMIntSLT, signs, word.integer(0));
    let negated = builder.arithmetic(LLVMSub, ty.integer(0), quotient);
    builder.select(is_negative, negated, quotient)
}
