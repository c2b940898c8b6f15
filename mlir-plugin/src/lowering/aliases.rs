//! The values through which a buffer can be reached.

use crate::mlir::{Op, TypeKind, Value};
use mlir_hsaco_core::internal::reachable;

fn is_address(value: &Value) -> bool {
    let ty = value.ty();
    matches!(ty.kind(), TypeKind::MemRef | TypeKind::UnrankedMemRef)
        || ty.text().starts_with("!llvm.ptr")
}

/// Each operation that uses the buffer or a view of it, in the functions that it is passed to as
/// well, with the operand.
pub fn uses_of(buffer: Value) -> Vec<(Op, Value)> {
    let views = reachable([buffer], |view| {
        let mut further = Vec::new();
        for user in view.users() {
            further.extend(user.results().into_iter().filter(is_address));
            let parameters = user.callee().map_or(Vec::new(), Op::body_arguments);
            let passed = parameters.into_iter().zip(user.operands());
            further.extend(passed.filter(|(_, it)| *it == view).map(|(it, _)| it));
            // What a region yields, the operation around it may give.
            if user.is_terminator() {
                further.extend(
                    user.parent()
                        .into_iter()
                        .flat_map(Op::results)
                        .filter(is_address),
                );
            }
        }
        further
    });
    let with_users = views
        .into_iter()
        .map(|view| view.users().into_iter().map(move |it| (it, view)));
    with_users.flatten().collect()
}

/// Whether a use may put the address where [`uses_of`] cannot follow it.
pub fn loses_track(user: Op, view: Value) -> bool {
    match user.name() {
        "memref.extract_aligned_pointer_as_index" | "builtin.unrealized_conversion_cast" => true,
        "llvm.ptrtoint" | "llvm.insertvalue" | "func.call_indirect" => true,
        "memref.store" | "affine.store" | "llvm.store" => user.operand(0) == view,
        "func.call" | "llvm.call" => user.callee().is_none_or(|it| it.body().is_empty()),
        _ => false,
    }
}
