//! Whether the optimiser has reduced a kernel to undefined behaviour.

use crate::llvm::{Function, Instruction, Op};
use petgraph::{algo::toposort, graphmap::DiGraphMap};

pub fn is_erased(kernel: Function) -> bool {
    let is_unreachable = |it: Instruction| it.is_a(Op::LLVMUnreachable);
    // A call that does not return, such as a trap, is a way out too.
    let is_exit = |it: Instruction| {
        it.is_a(Op::LLVMRet) || it.is_call() && it.next().is_some_and(is_unreachable)
    };
    kernel.instructions().any(is_unreachable)
        && !kernel.instructions().any(is_exit)
        && !has_loop(kernel)
}

/// A kernel may run for ever.
fn has_loop(function: Function) -> bool {
    let mut branches = DiGraphMap::<_, ()>::new();
    for block in function.blocks() {
        for successor in block.successors() {
            branches.add_edge(block.as_raw(), successor.as_raw(), ());
        }
    }
    toposort(&branches, None).is_err()
}
