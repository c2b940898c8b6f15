//! A 24-bit multiplication ignores its factors' top bytes, so LLVM drops the masks that clear them.
//! 22 then fuses the product with a 64-bit sum, into an instruction that reads all 32 bits. 23 leaves
//! the high half to `v_mul_hi_u32_u24`, which ignores those bytes by AMD's manual, and not on
//! tinygrad's emulator. With the masks kept, the product is right on either.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "multiply-24-bits",
    reports: &[198729],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(
        &["mul", "llvm.amdgcn.mul.u24", "llvm.amdgcn.mul.i24"],
        keep_masks,
    ),
};

fn keep_masks<'m>(product: Instruction<'m>, context: &Context<'m>) {
    if product.ty().lane_bits() <= 32 {
        return;
    }
    // There the masks are part of the operation.
    if product.is_call() {
        return wrap_result(product, hidden);
    }
    let lanes = context.bits_of_lanes(product);
    for (bits, extension) in [
        (BitFacts::unsigned as fn(_) -> _, LLVMZExt),
        (BitFacts::signed, LLVMSExt),
    ] {
        for index in [0, 1] {
            let own = |&(left, right): &(BitFacts, BitFacts)| bits([left, right][index]);
            // A narrower factor needs its mask within the 24 bits.
            let may_lose_mask = |it: &(_, _)| own(it) == 24 && bits(it.0).max(bits(it.1)) == 24;
            if product.operand(index).is_constant() || !lanes.iter().any(may_lose_mask) {
                continue;
            }
            // One word is enough to hide, and keeps the product to one instruction.
            let is_one_word = lanes.iter().all(|it| own(it) <= 32);
            wrap_operand(product, index, |builder, factor| {
                if !is_one_word {
                    return hidden(builder, factor);
                }
                let word = builder.cast(LLVMTrunc, factor, factor.ty().with_integer_bits(32));
                builder.cast(extension, hidden(builder, word), factor.ty())
            });
        }
    }
}
