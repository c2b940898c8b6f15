//! These instructions read other lanes, but LLVM does not mark them as convergent. So it sinks one
//! into the branch that uses its result, where the other lanes are off.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "sunk-lane-operations",
    reports: &[178314, 178627, 182162, 183334],
    versions: &[22],
    chips: &["gfx950", "gfx1*"],
    remedy: Remedy::hide(OPERATIONS, pin),
};

const OPERATIONS: &[&str] = &[
    "llvm.amdgcn.wmma.*",
    "llvm.amdgcn.mfma.scale.*",
    "llvm.amdgcn.mov.dpp8",
    "llvm.amdgcn.permlane64",
    "llvm.amdgcn.permlane16.var",
    "llvm.amdgcn.permlanex16.var",
    "llvm.amdgcn.permlane.*",
];

fn pin<'m>(call: Instruction<'m>, context: &Context<'m>) {
    let is_marked = context.target.facts.major > 11 && is_kind(*call, &["llvm.amdgcn.wmma.*"]);
    let mut blocks = context.function.blocks();
    if !is_marked
        && !is_held(call, context)
        && blocks.any(|it| context.facts().has_divergent_branch(it))
    {
        wrap_result(call, pinned);
    }
}

/// Whether something that cannot be sunk needs the result in the same block, or on the next turn of
/// the loop that it is in.
fn is_held<'m>(call: Instruction<'m>, context: &Context<'m>) -> bool {
    let is_beside = |it: Instruction| it.block() == call.block() && !it.is_a(LLVMPHI);
    users_of(*call, is_beside).into_iter().any(|user| {
        if is_beside(user) {
            return user.is_a(LLVMStore) || is_kind(*user, OPERATIONS);
        }
        user.is_a(LLVMPHI)
            && call.block().successors().contains(&user.block())
            && context.is_back_edge(call.block(), user.block())
    })
}
