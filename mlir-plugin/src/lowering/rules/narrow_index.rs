//! Operations that MLIR lowers rightly only where an `index` has 64 bits.

use crate::{
    lowering::snippet::{Outcome, Snippet, list},
    mlir::Type,
};

/// MLIR's conversion gives the result a 64-bit offset.
pub fn rewrite_type_cast<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    if s.op.name() != "vector.type_cast" {
        return Outcome::Keep;
    }
    let ty = s.op.ty();
    let (Some(space), Some((strides, _))) = (ty.address_space(), ty.strides_and_offset()) else {
        return Outcome::Keep;
    };
    let descriptor = s.descriptor(s.metadata(s.operand(0)).base, space);
    let base = s.unrealized_cast(descriptor, s.memref_like(ty, "", ""));
    let (sizes, strides) = (list(ty.shape()), list(strides));
    let layout = format!("offset: [0], sizes: [{sizes}], strides: [{strides}]");
    let text = format!(
        "memref.reinterpret_cast {base} to {layout} : {} to {ty}",
        base.ty
    );
    Outcome::Replace(vec![s.emit(ty, text)])
}

/// These take an element's size from the nearest data layout, and not from the conversion's options.
/// So they get integers in place of indices.
pub fn rewrite_buffer_access<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let has_indices = |ty: Type| {
        let element = if ty.is_memref() { ty.element() } else { ty };
        element.scalar().text() == "index"
    };
    let name = s.op.name();
    let is_access = name.starts_with("amdgpu.raw_buffer_") || name == "amdgpu.fat_raw_buffer_cast";
    if !is_access || !s.op.types().into_iter().any(has_indices) {
        return Outcome::Keep;
    }
    let integer = format!("i{}", s.index_bits);
    let with_integers = |ty: Type<'e>| {
        if !has_indices(ty) {
            return ty;
        }
        // The element type comes before any layout or memory space.
        s.ty(ty.text().replacen("index", &integer, 1))
    };
    let operands = s.operands().into_iter();
    let operands = Vec::from_iter(operands.map(|it| s.unrealized_cast(it, with_integers(it.ty))));
    let types = Vec::from_iter(s.op.results().iter().map(|it| it.ty()));
    let new_types = Vec::from_iter(types.iter().copied().map(with_integers));
    let results = s.repeat(s.op, &operands, &new_types).into_iter().zip(types);
    Outcome::Replace(results.map(|(it, ty)| s.unrealized_cast(it, ty)).collect())
}

/// These translate to calls that return an i64, whatever type they state.
pub fn rewrite_sizes<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let name = s.op.name();
    if !name.starts_with("rocdl.workgroup.dim.") && !name.starts_with("rocdl.grid.dim.") {
        return Outcome::Keep;
    }
    let ty = s.op.ty();
    if ty.bits() >= 64 {
        return Outcome::Keep;
    }
    let size = s.repeat(s.op, &[], &[s.ty("i64")])[0];
    Outcome::Replace(vec![s.emit(ty, format!("llvm.trunc {size} : i64 to {ty}"))])
}
