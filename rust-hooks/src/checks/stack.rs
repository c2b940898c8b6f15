//! Why a kernel's stack has no fixed size.

use crate::{
    analysis::CallGraph,
    llvm::{Function, Instruction, Op},
    support::Diagnostic,
};

pub fn warning(kernel: &str, cause: &str) -> Diagnostic {
    Diagnostic::warning(format!(
        "kernel '{kernel}' needs a dynamic stack, because {cause}. The launcher must give it enough \
         (hipLimitStackSize, or MLIR_HSACO_STACK_SIZE with our runtime), or it will fault"
    ))
    .at_symbol(kernel)
}

/// The warning that a kernel should get if it turns out to have a dynamic stack.
pub fn find_cause<'m>(kernel: Function<'m>, graph: &CallGraph<'m>) -> Option<Diagnostic> {
    let blame = |function: Function, what: &str, place: Instruction| {
        let cause = format!("'{}' {what}", function.name());
        Some(warning(&kernel.name(), &cause).at(place))
    };
    if let Some((call, callee)) = graph.find_recursion(kernel) {
        return blame(callee, "is recursive", call);
    }
    let functions = graph.reachable(kernel);
    if let Some(call) = functions.iter().find_map(|&it| graph.indirect_call(it)) {
        return blame(call.function(), "makes an indirect call", call);
    }
    let slot = functions.into_iter().find_map(dynamic_slot)?;
    let what = "has an alloca that is sized or placed at run time";
    blame(slot.function(), what, slot)
}

fn dynamic_slot(function: Function) -> Option<Instruction> {
    for (index, block) in function.blocks().enumerate() {
        for slot in block.instructions().filter(|it| it.is_a(Op::LLVMAlloca)) {
            if index > 0 || slot.allocated_bytes().is_none() {
                return Some(slot);
            }
        }
    }
    None
}
