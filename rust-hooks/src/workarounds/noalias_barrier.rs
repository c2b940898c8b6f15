//! LLVM takes a call to leave `noalias` memory alone unless it is given the pointer. But a helper
//! may hold a barrier, during which other work-items write there. LLVM 23 takes a barrier in the
//! function itself to do so too. So such a function keeps `noalias` only for what it never writes.

use super::tools::*;
use crate::{
    analysis::CallGraph,
    llvm::{Position, version},
    support::reachable,
};
use std::collections::HashSet;

pub const WORKAROUND: Workaround = Workaround {
    name: "noalias-barrier",
    reports: &[],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::Module(Stage::Optimizer, drop_noalias),
};

fn drop_noalias(module: &mut Module) {
    let mut suspects = Vec::new();
    for function in module.definitions() {
        for (index, parameter) in function.parameters().enumerate() {
            let has = |name| function.has(Position::Parameter(index), name);
            if has("noalias") && !has("readonly") && !is_only_read(parameter) {
                suspects.push((function, Position::Parameter(index)));
            }
        }
    }
    if suspects.is_empty() {
        return;
    }
    let graph = CallGraph::new(module);
    let synchronizing = module.instructions().filter(|&it| synchronizes(it));
    let synchronizing: HashSet<_> = synchronizing.map(|it| it.function()).collect();
    let own_barriers_are_safe = version::MAJOR == 22;
    for (function, parameter) in suspects {
        let mut reached = graph
            .reachable(function)
            .into_iter()
            .skip(own_barriers_are_safe.into());
        if reached.any(|it| synchronizing.contains(&it)) {
            function.remove(parameter, "noalias");
        }
    }
}

/// It looks through memref descriptors, which the optimiser has not yet taken apart.
fn is_only_read(pointer: Value) -> bool {
    let may_hold_it = |it: &Instruction| match it.op() {
        Some(LLVMExtractValue) => !it.ty().is_integer(),
        Some(LLVMInsertValue | LLVMPHI | LLVMSelect) => true,
        _ => is_address(*it),
    };
    let users = reachable(pointer.consumers(), |user| {
        Some(user)
            .filter(may_hold_it)
            .into_iter()
            .flat_map(|it| it.consumers())
    });
    let is_harmless = |it: &Instruction| {
        may_hold_it(it) || it.is_a(LLVMExtractValue) || it.is_a(LLVMLoad) && it.is_plain_access()
    };
    users.iter().all(is_harmless)
}

fn synchronizes(instruction: Instruction) -> bool {
    instruction.acquires()
        || instruction.releases()
        || instruction.is_call() && is_kind(*instruction, &["llvm.amdgcn.s.barrier*"])
}
