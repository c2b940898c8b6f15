//! `stacksave` divides the stack pointer by the wave size, and `stackrestore` multiplies it again.
//! With flat scratch, that loses its low bits, and later frames overlap the function's own. So we
//! round up instead.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "stack-restore",
    reports: &[],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::expand(&["llvm.stacksave", "llvm.stackrestore"], round_up),
};

fn round_up<'m>(call: Instruction<'m>, context: &Context<'m>) {
    if !has_flat_scratch(context) {
        return;
    }
    let moves_stack = context.has_any("dynamic alloca", is_dynamic_alloca);
    let is_save = call.calls_intrinsic("llvm.stacksave");
    if is_save && moves_stack {
        let builder = Builder::before(call);
        let top = allocate(&builder, builder.module().integer_type(32).integer(0));
        let saved = lane_address(&builder, top, context);
        call.replace_with(hidden_in_place(&builder, saved));
    } else if !is_save && !moves_stack {
        call.erase();
    }
}
