//! A 24-bit multiplication ignores its factors' top bytes, so LLVM drops the masks that clear them.
//! It then fuses the product with a 64-bit sum, into an instruction that reads all 32 bits.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "multiply-24-bits",
    reports: &[198729],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(
        &["mul", "llvm.amdgcn.mul.u24", "llvm.amdgcn.mul.i24"],
        hide_product,
    ),
};

fn hide_product<'m>(product: Instruction<'m>, context: &Context<'m>) {
    if product.ty().lane_bits() <= 32 || product.consumers().all(|it| it.is_a(LLVMStore)) {
        return;
    }
    let may_lose_mask = |(left, right): (BitFacts, BitFacts)| {
        [BitFacts::unsigned, BitFacts::signed].iter().any(|bits| {
            let is_masked = |index, it| bits(it) == 24 && !product.operand(index).is_constant();
            bits(left).max(bits(right)) == 24 && (is_masked(0, left) || is_masked(1, right))
        })
    };
    if context
        .bits_of_lanes(product)
        .into_iter()
        .any(may_lose_mask)
    {
        wrap_result(product, hidden);
    }
}
