//! Loads and stores through a memref whose strides may be negative.
//!
//! MLIR marks their address arithmetic `nuw`, so a step backwards would be poison.

use crate::lowering::snippet::{Outcome, Snippet};

/// Computes the place without that flag, and accesses a view of that one element.
pub fn rewrite<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let position = match s.op.name() {
        "memref.load" => 0,
        "memref.store" => 1,
        _ => return Outcome::Keep,
    };
    let ty = s.op.operand(position).ty();
    // The number that stands for a dynamic stride is negative too.
    let has_negative = |(strides, _): (&[i64], i64)| strides.iter().any(|&it| it < 0);
    if ty.has_identity_layout() || !ty.strides_and_offset().is_some_and(has_negative) {
        return Outcome::Keep;
    }
    let operands = s.operands();
    let (base, offset) = s.locate(operands[position], &operands[position + 1..]);
    let view = s.memref_like(ty, "", ", strided<[], offset: ?>");
    let layout = format!("offset: [{offset}], sizes: [], strides: []");
    let text = format!(
        "memref.reinterpret_cast {base} to {layout} : {} to {view}",
        base.ty
    );
    let operands = [&operands[..position], &[s.emit(view, text)]].concat();
    Outcome::Replace(s.repeat(s.op, &operands, &s.op.result_types()))
}
