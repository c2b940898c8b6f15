//! Buffers that a kernel allocates. It has no heap, so they go in LDS or on the stack.

use super::lds_reuse::{self, Reuse};
use crate::{
    lowering::snippet::{Outcome, Snippet},
    mlir::{DYNAMIC, LDS, Op, PRIVATE},
};

const NO_HEAP: &str = "it needs malloc, and a kernel has no heap. Use memref.alloca, a buffer of \
    static shape in workgroup memory, or an argument";

/// `may_link_malloc` says that a library of the user's could bring a heap.
pub fn rewrite<'e>(s: &Snippet<'e>, may_link_malloc: bool) -> Outcome<'e> {
    let op = s.op;
    let has_heap = || may_link_malloc || op.look_up("malloc").is_some();
    match op.name() {
        "memref.alloc" | "memref.alloca" if op.ty().address_space() == LDS => in_lds(s),
        "memref.alloc" if fits_on_stack(op) => {
            // In a loop, an `alloca` would take new space each time.
            s.hoist();
            let (ty, alignment) = (op.ty(), alignment(op));
            Outcome::Replace(vec![
                s.emit(ty, format!("memref.alloca() {{{alignment}}} : {ty}")),
            ])
        }
        "memref.alloc" | "memref.realloc" if !has_heap() => Outcome::Refuse(NO_HEAP.into()),
        "memref.dealloc" => {
            let buffer = op.operand(0);
            let is_off_heap = [LDS, PRIVATE].contains(&buffer.ty().address_space())
                || buffer.is_defined_by("memref.alloca");
            if is_off_heap {
                return Outcome::Replace(Vec::new());
            }
            Outcome::Keep
        }
        _ => Outcome::Keep,
    }
}

fn alignment(op: Op) -> String {
    let alignment = op.integer("alignment");
    alignment.map_or(String::new(), |bytes| format!("alignment = {bytes}"))
}

/// One buffer for the whole work-group, as a workgroup attribution is.
fn in_lds<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let ty = s.op.ty();
    if ty.shape().contains(&DYNAMIC) || !ty.has_identity_layout() {
        let cure = "Take a memref.view of gpu.dynamic_shared_memory";
        return Outcome::Refuse(format!("LDS needs a static shape and no layout. {cure}"));
    }
    match lds_reuse::judge(s.op) {
        Reuse::Safe => {}
        Reuse::AfterBarrier => s.run("gpu.barrier"),
        Reuse::Unsafe(reason) => {
            return Outcome::Refuse(format!(
                "it has one place in LDS, but {reason}. Allocate each buffer once, at the start \
                 of the kernel"
            ));
        }
    }
    Outcome::Replace(vec![s.new_global("alloc", ty, alignment(s.op))])
}

/// Whether its size is static, and it is dead before the operation can run again.
fn fits_on_stack(alloc: Op) -> bool {
    let space = alloc.ty().address_space();
    let can_be_private = space == Some(0) || space == PRIVATE;
    if !can_be_private || !alloc.operands().is_empty() || !alloc.is_in_entry_block() {
        return false;
    }
    let frees_it = |user: Op| {
        user.name() == "memref.dealloc"
            && user.parent() == alloc.parent()
            && user.is_in_entry_block()
    };
    let runs_once = alloc.parent().is_some_and(|it| it.is_kernel());
    space == PRIVATE && runs_once || alloc.results()[0].users().into_iter().any(frees_it)
}
