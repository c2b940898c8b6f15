//! A scalar select reads SCC. If it chooses the address of a stack slot, LLVM computes that from the
//! frame's base just before it, with an instruction that overwrites SCC.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "stack-select",
    reports: &[193498, 223789],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(&["select"], hide_addresses),
};

fn hide_addresses<'m>(select: Instruction<'m>, context: &Context<'m>) {
    if select.address_space().is_none() {
        return;
    }
    for index in [1, 2] {
        if strip(select.operand(index), is_address).op() == Some(LLVMAlloca)
            && has_frame_base(context)
            && !context.facts().is_divergent(select.operand(0))
        {
            wrap_operand(select, index, hidden);
        }
    }
}

/// Otherwise, the frame starts at zero and each address is a constant.
fn has_frame_base(context: &Context) -> bool {
    let function = context.function;
    let needs_one =
        |it: Instruction| is_dynamic_alloca(it) || it.calls_intrinsic("llvm.frameaddress");
    !function.is_kernel()
        || function
            .attribute("frame-pointer")
            .is_some_and(|it| it != "none")
        || context.has_any("needs a frame", needs_one)
}
