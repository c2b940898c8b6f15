//! LLVM drops the extraction of an unsigned field at offset 0 if the bits above it are copies of the
//! sign. That suits only a signed field.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "unsigned-field",
    reports: &[216310],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(&["llvm.amdgcn.ubfe"], hide_word),
};

fn hide_word<'m>(call: Instruction<'m>, context: &Context<'m>) {
    let offset = call.operand(1);
    // The back end may fold a constant expression.
    let is_expression = offset.is_constant() && offset.as_integer().is_none();
    if is_expression || context.bits(call, 1).zeros.trailing_ones() >= 5 {
        wrap_operand(call, 0, hidden);
    }
}
