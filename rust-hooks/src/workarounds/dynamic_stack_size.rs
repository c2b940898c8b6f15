//! LLVM multiplies a dynamic `alloca`'s size and alignment by the wave size, though with flat scratch
//! the stack pointer counts one lane's bytes. What follows it then lies beyond the stack. So we ask
//! for that much less.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "dynamic-stack-size",
    reports: &[201142],
    versions: &[22],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(&["alloca"], ask_for_less),
};

/// What the stack pointer always has.
const STACK_ALIGNMENT: u32 = 16;

fn ask_for_less<'m>(alloca: Instruction<'m>, context: &Context<'m>) {
    let (Some(ty), Some(alignment)) = (alloca.allocated_type(), alloca.alignment()) else {
        return;
    };
    if !is_dynamic_alloca(alloca) || !has_flat_scratch(context) {
        return;
    }
    let builder = Builder::before(alloca);
    let word = builder.module().integer_type(32);
    let count = alloca.operand(0);
    let resize = if count.ty().lane_bits() > 32 {
        LLVMTrunc
    } else {
        LLVMZExt
    };
    let count = builder.cast(resize, count, word);
    let bytes = builder.arithmetic(LLVMMul, count, word.integer(ty.size()));
    let most_padding = word.integer(alignment.saturating_sub(STACK_ALIGNMENT).into());
    let bytes = builder.arithmetic(LLVMAdd, bytes, most_padding);

    let start = allocate(&builder, per_lane(&builder, bytes, context));
    let address = builder.cast(LLVMPtrToInt, start, word);
    let below = builder.arithmetic(LLVMSub, word.integer(0), address);
    let padding = builder.arithmetic(LLVMAnd, below, most_padding);
    erase_lifetime_markers(alloca);
    alloca.replace_with(builder.offset_by(start, padding));
}
