//! `atomic-scope` and `relaxed-atomics`, for the atomics that the lowering makes. Those that the
//! input has in the LLVM dialect state their own scope and ordering.

use crate::{lowering::run::Lowering, mlir::Op};
use mlir_hsaco_core::{AtomicScope, Options};

const STATED: &str = "stated";
/// As the LLVM dialect numbers it.
const MONOTONIC: &str = "2 : i64";

fn is_wanted(options: &Options) -> bool {
    options.atomic_scope() != AtomicScope::System || options.relaxed_atomics()
}

fn is_update(op: Op) -> bool {
    matches!(op.name(), "llvm.atomicrmw" | "llvm.cmpxchg")
}

/// Before any is made.
pub fn mark_stated(lowering: &Lowering, options: &Options) {
    if is_wanted(options) {
        lowering.mark(STATED, is_update);
    }
}

pub fn apply(lowering: &Lowering, options: &Options) {
    if !is_wanted(options) {
        return;
    }
    let editor = lowering.editor();
    for op in editor
        .root()
        .nested()
        .into_iter()
        .filter(|&it| is_update(it) && !it.has_attribute(STATED))
    {
        if options.atomic_scope() != AtomicScope::System {
            editor.set_string(op, "syncscope", options.atomic_scope().name());
        }
        if options.relaxed_atomics() {
            let name = if op.name() == "llvm.cmpxchg" {
                "success_ordering"
            } else {
                "ordering"
            };
            editor.set_attribute(op, name, MONOTONIC);
        }
    }
}
