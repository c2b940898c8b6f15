//! LLVM splits a sum of more than 64 bits into parts, and chooses scalar or vector instructions for
//! each by itself. A carry out of uniform low parts is left in SCC, and the next part reads VCC.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "wide-carry",
    reports: &[],
    versions: &[22],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(SUMS, move_to_vector_registers),
};

/// Those that may become such a sum.
const SUMS: &[&str] = &[
    "add",
    "sub",
    "mul",
    "sdiv",
    "udiv",
    "srem",
    "urem",
    "sitofp",
    "llvm.abs",
    "llvm.sadd.*",
    "llvm.uadd.*",
    "llvm.ssub.*",
    "llvm.usub.*",
    "llvm.smul.*",
    "llvm.umul.*",
    "llvm.vector.reduce.add",
];

fn move_to_vector_registers<'m>(sum: Instruction<'m>, context: &Context<'m>) {
    let ty = sum.operand(0).ty();
    // The parts of a 128-bit product are added without carries.
    let widest_safe = if sum.is_a(LLVMMul) { 128 } else { 64 };
    if ty.lane_bits() <= widest_safe || !context.facts().is_divergent(*sum) {
        return;
    }
    for (index, operand) in sum.operands().enumerate() {
        if operand.ty() == ty && !operand.is_constant() {
            wrap_operand(sum, index, pinned);
        }
    }
}
