//! Operations that MLIR lowers rightly only where an `index` has 64 bits.

use crate::lowering::snippet::{Outcome, Snippet, list};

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
