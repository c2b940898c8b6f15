//! A quick look at a function as its front end wrote it, so that most need no more.

use crate::{
    analysis::{OriginSearch, is_exported_parameter},
    llvm::{Function, Instruction, Loop, Loops, Op, Position, Value},
    support::reachable,
};

/// Whether a loop has a store whose address may turn out to be the same on each iteration.
pub fn may_have_accumulator(function: Function) -> bool {
    if function.blocks().nth(1).is_none() {
        return false;
    }
    let loops = Loops::of(function);
    let mut stack_slots =
        OriginSearch::new(is_exported_parameter, |it| it.op() == Some(Op::LLVMAlloca));
    function.blocks().any(|block| {
        let Some(around) = loops.around(block) else {
            return false;
        };
        let mut stores = block.instructions().filter(|it| it.is_a(Op::LLVMStore));
        stores.any(|store| {
            let address = store.operand(1);
            !depends_on_iteration(address, around) && !stack_slots.all(address)
        }) && !around.instructions().any(is_convergent_intrinsic)
    })
}

fn depends_on_iteration<'m>(address: Value<'m>, around: Loop<'_, 'm>) -> bool {
    let in_loop = |value: Value<'m>| {
        value
            .as_instruction()
            .filter(|it| around.contains(it.block()))
    };
    let sources = reachable([address], |value| {
        in_loop(value).into_iter().flat_map(|it| it.operands())
    });
    let header = around.header();
    // A phi of a pointer or of a descriptor may only pass it round.
    let is_counter = |it: Instruction| {
        it.is_a(Op::LLVMPHI) && it.block() == header && it.operands().any(is_stepped)
    };
    sources.into_iter().filter_map(in_loop).any(is_counter)
}

fn is_stepped(value: Value) -> bool {
    matches!(
        value.op(),
        Some(Op::LLVMAdd | Op::LLVMSub | Op::LLVMGetElementPtr)
    )
}

/// Barriers and matrix instructions are what most other loops with such stores have.
fn is_convergent_intrinsic(instruction: Instruction) -> bool {
    let callee = instruction.callee();
    callee.is_some_and(|it| it.is_target_intrinsic() && it.has(Position::Function, "convergent"))
}
