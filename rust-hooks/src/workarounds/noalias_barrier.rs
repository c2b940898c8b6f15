//! LLVM takes a call to leave `noalias` memory alone unless it is given the pointer. But a helper
//! may hold a barrier, during which other work-items write there. A fence in the caller itself is
//! respected, so each such call gets one on either side. At the narrowest scope it has no code.

use super::tools::*;
use crate::{
    analysis::CallGraph,
    llvm::{Ordering, Position},
};
use std::collections::HashSet;

pub const WORKAROUND: Workaround = Workaround {
    name: "noalias-barrier",
    reports: &[],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::Module(Stage::Optimizer, fence_calls),
};

fn fence_calls<'m>(module: &'m mut Module) {
    let roots: Vec<_> = module.definitions().filter(|&it| has_noalias(it)).collect();
    if roots.is_empty() {
        return;
    }
    let graph = CallGraph::new(module);
    // A helper may be inlined into a function with `noalias`, and its calls with it.
    let callers: HashSet<_> = roots
        .into_iter()
        .flat_map(|it| graph.reachable(it))
        .collect();
    let direct: HashSet<_> = callers
        .iter()
        .filter(|it| it.instructions().any(synchronizes))
        .collect();
    let may_synchronize =
        |it: &&Function<'m>| graph.reachable(**it).iter().any(|it| direct.contains(it));
    let helpers: HashSet<_> = callers.iter().filter(may_synchronize).collect();

    for caller in module.definitions().filter(|it| helpers.contains(it)) {
        for call in caller.instructions() {
            let calls_helper = call.callee().is_some_and(|it| helpers.contains(&it));
            if call.is_a(LLVMCall) && (calls_helper || call.is_indirect_call()) {
                for builder in [Builder::before(call), Builder::after(call)] {
                    builder.fence(Ordering::LLVMAtomicOrderingAcquireRelease, "singlethread");
                }
            }
        }
    }
}

fn has_noalias(function: Function) -> bool {
    let mut positions = (0..function.parameters().count()).map(Position::Parameter);
    positions.any(|it| function.has(it, "noalias"))
}

fn synchronizes(instruction: Instruction) -> bool {
    instruction.acquires()
        || instruction.releases()
        || instruction.is_call() && is_kind(*instruction, &["llvm.amdgcn.s.barrier*"])
}
