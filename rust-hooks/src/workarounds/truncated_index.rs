//! `separate-const-offset-from-gep` splits `ext(trunc(x + C))` into `ext(trunc(x)) + C` if the wide
//! sum cannot wrap. The narrow one still can.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "truncated-index",
    reports: &[221381],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::Instructions {
        stages: &[Stage::AddressPasses, Stage::BackEnd],
        kinds: &["trunc"],
        rewrite: freeze_index,
    },
};

fn freeze_index<'m>(truncation: Instruction<'m>, _: &Context<'m>) {
    let is_offset = |it: &Value| {
        it.as_instruction().is_some_and(is_sum) && it.operands().any(Value::is_constant)
    };
    let is_traced = |it: Instruction| is_sum(it) || is_resize(*it);
    if !sources_of(truncation.operand(0), is_traced)
        .iter()
        .any(is_offset)
    {
        return;
    }
    let bits = truncation.ty().lane_bits();
    let extends = |it: &Instruction| it.is_a(LLVMGetElementPtr) && it.ty().lane_bits() > bits;
    if users_of(*truncation, is_traced).iter().any(extends) {
        wrap_result(truncation, Builder::freeze);
    }
}

fn is_sum(instruction: Instruction) -> bool {
    matches!(instruction.op(), Some(LLVMAdd | LLVMSub | LLVMOr))
}
