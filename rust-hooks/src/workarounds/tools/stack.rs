//! The part of the stack that a function allocates as it runs.

use super::{Builder, Context, Instruction, Op::*, Value, hidden};

/// Whether the stack pointer counts one lane's bytes. Otherwise, it counts the whole wave's.
pub fn has_flat_scratch(context: &Context) -> bool {
    let features = ["architected-flat-scratch", "enable-flat-scratch"];
    features.iter().any(|it| context.target.has(it))
}

/// Whether it is an `alloca` that moves the stack pointer.
pub fn is_dynamic_alloca(it: Instruction) -> bool {
    let is_in_entry = Some(it.block()) == it.function().blocks().next();
    it.is_a(LLVMAlloca) && !(is_in_entry && it.allocated_bytes().is_some())
}

/// Allocates at the stack pointer. No pass can see how much, so none takes an access to be too far.
pub fn allocate<'m>(builder: &Builder<'m>, bytes: Value<'m>) -> Value<'m> {
    builder.alloca(builder.module().integer_type(8), hidden(builder, bytes), 1)
}

/// `bytes` of the whole wave as bytes of one lane, rounded up.
pub fn per_lane<'m>(builder: &Builder<'m>, bytes: Value<'m>, context: &Context) -> Value<'m> {
    let (word, lanes) = (bytes.ty(), u64::from(context.target.wave_size()));
    let padded = builder.arithmetic(LLVMAdd, bytes, word.integer(lanes - 1));
    builder.arithmetic(LLVMLShr, padded, word.integer(lanes.ilog2().into()))
}

/// Makes a stack pointer that counts the wave's bytes into one lane's address.
pub fn lane_address<'m>(builder: &Builder<'m>, pointer: Value<'m>, context: &Context) -> Value<'m> {
    let bytes = builder.cast(LLVMPtrToInt, pointer, builder.module().integer_type(32));
    builder.cast(
        LLVMIntToPtr,
        per_lane(builder, bytes, context),
        pointer.ty(),
    )
}

/// These take nothing but the `alloca` itself.
pub fn erase_lifetime_markers(alloca: Instruction) {
    let markers: Vec<_> = alloca
        .consumers()
        .filter(|it| it.is_lifetime_marker())
        .collect();
    for marker in markers {
        marker.erase();
    }
}
