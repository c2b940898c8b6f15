//! LLVM's conversion of a wide integer to a float lets the exponent wrap round.

use super::tools::*;
use crate::llvm::Predicate;

pub const WORKAROUND: Workaround = Workaround {
    name: "huge-integer-float",
    reports: &[200291],
    versions: &[22],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(&["sitofp", "uitofp"], overflow_to_infinity),
};

fn overflow_to_infinity<'m>(conversion: Instruction<'m>, _: &Context<'m>) {
    let (from, to) = (
        conversion.operand(0).ty().scalar(),
        conversion.ty().scalar(),
    );
    // Narrower floats are converted through f32.
    let finite_bits = if to.lane_bits() > 32 { 1024 } else { 128 };
    if from.lane_bits() <= finite_bits {
        return;
    }
    let op = conversion.op().expect("it has one");
    expand_lanes(conversion, |builder, number| {
        let (zero, mut magnitude, mut infinity) =
            (from.integer(0), number, to.float(f64::INFINITY));
        if op == LLVMSIToFP {
            let is_negative = builder.compare(Predicate::LLVMIntSLT, number, zero);
            magnitude = builder.select(
                is_negative,
                builder.arithmetic(LLVMSub, zero, number),
                number,
            );
            infinity = builder.select(is_negative, to.float(f64::NEG_INFINITY), infinity);
        }
        let excess = builder.arithmetic(LLVMLShr, magnitude, from.integer(finite_bits.into()));
        let fits = builder.compare(Predicate::LLVMIntEQ, excess, zero);
        builder.select(fits, builder.cast(op, number, to), infinity)
    });
}
