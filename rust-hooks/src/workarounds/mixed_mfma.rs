//! A matrix instruction can take the result of the one before it as its accumulator at once, but only
//! if the two are of one kind. LLVM adds no wait for another kind either.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "mixed-mfma",
    reports: &[218363],
    versions: &[22, 23],
    chips: &["gfx90a", "gfx94*", "gfx950"],
    remedy: Remedy::hide(MATRIX_PRODUCTS, wait_for_accumulator),
};

const MATRIX_PRODUCTS: &[&str] = &["llvm.amdgcn.mfma.*", "llvm.amdgcn.smfmac.*"];
/// The 18 wait states that the slowest kind needs.
const WAIT: &str = "s_nop 7\ns_nop 7\ns_nop 1";

fn wait_for_accumulator<'m>(product: Instruction<'m>, _: &Context<'m>) {
    let passes = |it: Instruction| is_kind(*it, &["phi", "select", "bitcast", "freeze"]);
    let sources = sources_of(product.operand(2), passes).into_iter();
    let mut products = sources
        .filter(|&it| is_kind(it, MATRIX_PRODUCTS))
        .filter_map(Value::as_instruction);
    if products.any(|it| it.callee() != product.callee()) {
        wrap_operand(product, 2, |builder, it| {
            through_assembly(builder, WAIT, it)
        });
    }
}
