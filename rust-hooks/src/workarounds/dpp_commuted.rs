//! If a DPP move's source is the same in all lanes, LLVM folds the move into its user, and then swaps
//! the user's operands to put that source in a scalar register. The other operand is then the one
//! that comes from another lane.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "dpp-commuted",
    reports: &[218393],
    versions: &[22, 23],
    chips: &["gfx11*", "gfx12*"],
    remedy: Remedy::hide(DPP_MOVES, hide_result),
};

fn hide_result<'m>(call: Instruction<'m>, context: &Context<'m>) {
    let source = call.operand(usize::from(call.calls_intrinsic("llvm.amdgcn.update.dpp")));
    if !context.facts().is_divergent(source) {
        wrap_result(call, hidden);
    }
}
