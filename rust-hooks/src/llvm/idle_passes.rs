//! The back end's passes that a module gives nothing to do.
//!
//! Each still costs its own set-up and its analyses, and for a small kernel that is most of its time.
//! Only optimisations are listed, so a mistake here cannot make code wrong.

use super::{Module, Op};

/// They are for what AMDGPU lacks: a C library, dear constants, Objective-C and callee-saved
/// prologues that can move.
const ALWAYS: [&str; 8] = [
    "consthoist",
    "expand-memcmp",
    "mergeicmps",
    "objc-arc-contract",
    "partially-inline-libcalls",
    "replace-with-veclib",
    "shrink-wrap",
    "stack-frame-layout",
];

/// As `llc -stop-before` names them.
pub fn idle_passes_for(module: &Module) -> Vec<&'static str> {
    let (mut has_allocas, mut has_atomics) = (false, false);
    for instruction in module.instructions() {
        has_allocas |= instruction.is_a(Op::LLVMAlloca);
        has_atomics |= instruction.is_a(Op::LLVMAtomicRMW);
    }
    let intrinsics: Vec<_> = module.declarations().map(|it| it.name()).collect();
    let calls = |words: &[&str]| intrinsics.iter().any(|it| words.iter().any(|word| it.contains(word)));

    let mut idle = ALWAYS.to_vec();
    if !has_allocas {
        idle.push("amdgpu-promote-alloca");
    }
    if !has_atomics && !calls(&["atomic"]) {
        idle.push("amdgpu-atomic-optimizer");
    }
    if !calls(&["lane", "ballot", "wave"]) {
        idle.push("amdgpu-uniform-intrinsic-combine");
    }
    if module.definitions().all(|it| it.source_places().is_empty()) {
        idle.extend(["livedebugvalues", "removeredundantdebugvalues"]);
    }
    idle
}
