//! Operations after which the program, or a work-item, does not go on.

use crate::{analysis::Symbols, mlir::Op};

const C_EXITS: [&str; 5] = ["abort", "exit", "_exit", "_Exit", "quick_exit"];

pub fn is_exit(op: Op) -> bool {
    match op.name() {
        "llvm.intr.trap" => true,
        "func.call" | "llvm.call" => C_EXITS.contains(&op.string("callee")),
        "llvm.call_intrinsic" => ["llvm.trap", "llvm.amdgcn.endpgm"].contains(&op.string("intrin")),
        "llvm.inline_asm" => op.string("asm_string").contains("s_endpgm"),
        _ => false,
    }
}

/// Whether it is one, or has one inside it or in a function that it calls.
pub fn may_exit<'e>(op: Op<'e>, symbols: &Symbols<'e>) -> bool {
    let in_callee = |call| {
        symbols
            .callee(call)
            .is_some_and(|it| symbols.operations_from(it).into_iter().any(is_exit))
    };
    op.nested()
        .into_iter()
        .chain([op])
        .any(|it| is_exit(it) || in_callee(it))
}
