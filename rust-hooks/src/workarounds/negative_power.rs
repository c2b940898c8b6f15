//! Where it optimises for size, LLVM computes a large constant power through a logarithm, which is a
//! NaN for a negative base.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "negative-power",
    reports: &[222248],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::expand(&["llvm.powi"], multiply_out),
};

fn multiply_out<'m>(call: Instruction<'m>, context: &Context<'m>) {
    if !context.function_has("optsize") && !context.function_has("minsize") {
        return;
    }
    let Some(bits) = call.operand(1).as_integer() else {
        return;
    };
    let spare = 64 - call.operand(1).ty().lane_bits();
    let exponent = (bits as i64) << spare >> spare;

    let (builder, one) = (Builder::before(call), call.ty().float(1.0));
    let (mut power, mut square, mut rest) = (None, call.operand(0), exponent.unsigned_abs());
    while rest > 0 {
        if rest % 2 == 1 {
            power = Some(power.map_or(square, |it| builder.arithmetic(LLVMFMul, it, square)));
        }
        square = builder.arithmetic(LLVMFMul, square, square);
        rest /= 2;
    }
    let power = power.unwrap_or(one);
    call.replace_with(if exponent < 0 {
        builder.arithmetic(LLVMFDiv, one, power)
    } else {
        power
    });
}
