//! Without flat scratch, the stack pointer counts the whole wave's bytes. LLVM gives it out unscaled
//! as a dynamic `alloca`'s address, which is then beyond the stack or inside a later frame.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "dynamic-stack-address",
    reports: &[],
    versions: &[22, 23],
    chips: &["gfx6*", "gfx7*", "gfx8*", "gfx9*", "gfx10*"],
    remedy: Remedy::hide(&["alloca"], scale_address),
};

fn scale_address<'m>(alloca: Instruction<'m>, context: &Context<'m>) {
    if is_dynamic_alloca(alloca) && !has_flat_scratch(context) {
        erase_lifetime_markers(alloca);
        wrap_result(alloca, |builder, it| lane_address(builder, it, context));
    }
}
