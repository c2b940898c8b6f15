//! Whether the IR lets LLVM choose what a float's bits are. Where it does, another order of blocks
//! or of passes can change a result.

use super::has_library_prefix;
use crate::{
    llvm::{FastMath, Function, Instruction, Op},
    support::reachable,
};

/// Whether it may be regrouped with its neighbours, or give another zero.
pub fn may_be_regrouped(instruction: Instruction) -> bool {
    instruction.fast_math() & (FastMath::UNSAFE | FastMath::NO_SIGNED_ZEROS) != 0
}

/// Whether its bits may depend on the operations that it ends up beside.
pub fn has_float_freedom(instruction: Instruction) -> bool {
    may_be_regrouped(instruction) || may_contract(instruction)
}

fn may_contract(instruction: Instruction) -> bool {
    instruction.fast_math() & FastMath::CONTRACT != 0
}

fn is_sum(instruction: Instruction) -> bool {
    instruction.is_a(Op::LLVMFAdd) || instruction.is_a(Op::LLVMFSub)
}

/// Whether it may be fused into an operation that uses it. A function may end with one that can.
pub fn may_fuse_into_user(instruction: Instruction) -> bool {
    let is_opaque = instruction.callee().is_some_and(|it| !it.is_intrinsic());
    let is_passed_on = instruction.is_a(Op::LLVMPHI) || instruction.is_a(Op::LLVMSelect);
    is_opaque || may_contract(instruction) && !is_sum(instruction) && !is_passed_on
}

/// The function's own instructions, and those that inlining may add. The device libraries' are left
/// out: their flags are about themselves alone.
fn with_callees(function: Function) -> Vec<Instruction> {
    let callees = |caller| {
        let called = Function::instructions(caller).filter_map(Instruction::callee);
        called.filter(|it| !has_library_prefix(&it.name()))
    };
    let functions = reachable([function], callees).into_iter();
    functions.flat_map(Function::instructions).collect()
}

/// Whether a function's results are the same to the bit, however its loops are laid out.
pub fn has_fixed_results(function: Function) -> bool {
    let all = with_callees(function);
    // Of two, one is not the instruction that is to absorb it.
    let fusible = all.iter().filter(|&&it| may_fuse_into_user(it));
    let fusible: Vec<_> = fusible.take(2).collect();
    let has_pair = all.iter().any(|user| {
        let can_absorb = may_contract(*user) && (is_sum(*user) || user.is_a(Op::LLVMFDiv));
        can_absorb && fusible.iter().any(|&it| it != user)
    });
    !has_pair && !all.iter().any(|&it| may_be_regrouped(it))
}

/// Whether it approximates a function of nothing but constants and counters. Once a loop is
/// unrolled, LLVM computes that itself, and more exactly than the chip would.
pub fn may_fold_differently(instruction: Instruction) -> bool {
    const APPROXIMATE: [&str; 8] = ["exp", "log", "sin", "cos", "pow", "sqrt", "rcp", "rsq"];
    let Some(callee) = instruction.callee() else {
        return false;
    };
    let name = callee.name();
    if callee.is_intrinsic() && !APPROXIMATE.iter().any(|it| name.contains(it)) {
        return false;
    }
    let sources = reachable(instruction.arguments(), |value| {
        let computed = value.as_instruction().into_iter();
        computed.flat_map(|it| it.operands())
    });
    !sources.iter().any(|source| {
        let is_id = source
            .as_function()
            .is_some_and(|it| it.name().contains(".id."));
        is_id || source.as_argument().is_some()
    })
}
