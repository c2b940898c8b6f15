//! The host's operations on device buffers, where MLIR's conversion lacks them.

use crate::{
    lowering::snippet::{Outcome, Snippet, Val, list},
    mlir::{Type, TypeKind},
};

pub fn rewrite<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let op = s.op;
    if !matches!(
        op.name(),
        "gpu.alloc" | "gpu.dealloc" | "gpu.memcpy" | "gpu.memset"
    ) {
        return Outcome::Keep;
    }
    for ty in op.types().into_iter().filter(|ty| ty.is_memref()) {
        if !ty.has_identity_layout() {
            return Outcome::Refuse(format!(
                "the runtime works on whole buffers, and {ty} has a layout. Use the whole buffer, \
                 or a kernel"
            ));
        }
        if ty.memory_space().is_some() && op.name() == "gpu.alloc" {
            return refuse_space(ty);
        }
    }
    if op.name() == "gpu.memset" {
        return fill_by_copy(s);
    }
    Outcome::Keep
}

/// MLIR's conversion for the host takes a memory space only as a number.
pub fn check_spaces<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let mut types = s.op.types();
    types.extend(s.op.body_arguments().into_iter().map(|it| it.ty()));
    types.extend(s.op.attribute("type").and_then(|it| it.as_type()));
    let has_named_space = |ty: &Type| ty.memory_space().is_some_and(|it| it.integers().is_empty());
    types
        .into_iter()
        .find(has_named_space)
        .map_or(Outcome::Keep, refuse_space)
}

fn refuse_space(ty: Type) -> Outcome {
    Outcome::Refuse(format!(
        "the host has no memory spaces. Leave the space out of {ty}: a kernel takes its arguments \
         to be global"
    ))
}

/// The runtime fills only with 16 or 32 bits.
pub fn fills_directly(value: Type) -> bool {
    matches!(value.kind(), TypeKind::Integer | TypeKind::Float) && matches!(value.bits(), 16 | 32)
}

/// Any other buffer is filled on the host, and copied.
fn fill_by_copy<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let operands = s.operands();
    let [ref dependencies @ .., buffer, value] = operands[..] else {
        return Outcome::Keep;
    };
    if fills_directly(value.ty) || !buffer.ty.is_memref() {
        return Outcome::Keep;
    }
    let rank = buffer.ty.rank();
    let sizes: Vec<Val> = (0..rank).map(|index| s.size(buffer, index)).collect();
    let ty = s.ty(format!("memref<{}{}>", "?x".repeat(rank), value.ty));
    let filled = s.emit(ty, format!("memref.alloc({}) : {ty}", list(sizes)));
    s.for_each_element(filled, |indices| s.store(value, filled, indices));
    let (dependencies, types) = (list(dependencies), format!("{}, {ty}", buffer.ty));
    s.run(format!(
        "gpu.memcpy [{dependencies}] {buffer}, {filled} : {types}"
    ));
    s.run(format!("memref.dealloc {filled} : {ty}"));
    let tokens = s.op.result_types().into_iter();
    Outcome::Replace(tokens.map(|ty| s.emit(ty, "gpu.wait async")).collect())
}
