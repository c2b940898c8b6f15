//! LLVM divides numbers of up to 24 bits through an f32 reciprocal. From a magnitude of 2^22 on, the
//! estimate can be one too large, and is never corrected downwards. Selection also takes small
//! negative numbers for 24-bit ones in an unsigned division.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "divide-24-bits",
    reports: &[201186, 202753, 204469, 209711],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::expand(&["udiv", "urem", "sdiv", "srem"], divide_exactly),
};

const EXACT_BITS: u32 = 22;

fn divide_exactly<'m>(division: Instruction<'m>, context: &Context<'m>) {
    let is_signed = matches!(division.op(), Some(LLVMSDiv | LLVMSRem));
    let is_inexact = |numerator: BitFacts, divisor: BitFacts| {
        if is_signed {
            return numerator.signed() == EXACT_BITS + 2 && divisor.signed() <= 24;
        }
        (EXACT_BITS + 1..=24).contains(&numerator.unsigned()) && divisor.unsigned() <= 24
    };
    // In a wider type, selection narrows only what fits 32 bits, and so is not negative.
    let is_taken_for_signed = |numerator: BitFacts, divisor: BitFacts| {
        let has_negative = numerator.unsigned() == 32 || divisor.unsigned() == 32;
        let fits = numerator.signed() <= 24 && divisor.signed() <= 24;
        !is_signed && numerator.width == 32 && has_negative && fits
    };
    rewrite_faulty_lanes(
        division,
        context,
        |left, right| is_inexact(left, right) || is_taken_for_signed(left, right),
        |lane, _| divide_in_32_bits(lane, |_, numerator| numerator),
    );
}
