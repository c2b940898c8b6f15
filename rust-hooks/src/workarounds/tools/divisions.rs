//! What the workarounds for integer division share.

use super::{Context, as_op, build_lanes, has_constant_lane, hidden};
use crate::llvm::{BitFacts, Builder, Instruction, Op::*, Value, version};

/// Calls `rewrite` on each lane of a division for which `is_faulty` holds of the operands' bits.
pub fn rewrite_faulty_lanes<'m>(
    division: Instruction<'m>,
    context: &Context<'m>,
    is_faulty: impl Fn(BitFacts, BitFacts) -> bool,
    rewrite: impl Fn(Instruction<'m>, BitFacts) -> Value<'m>,
) {
    if !may_be_narrowed(division, context) {
        return;
    }
    let lanes = context.bits_of_lanes(division);
    if !lanes.iter().any(|&(left, right)| is_faulty(left, right)) {
        return;
    }
    let (builder, op) = (
        Builder::before(division),
        division.op().expect("it has one"),
    );
    let result = build_lanes(&builder, division.ty(), |lane| {
        let [left, right] = [0, 1].map(|index| builder.lane(division.operand(index), lane));
        let (scalar, bits) = (builder.arithmetic(op, left, right), lanes[lane as usize]);
        match scalar.as_instruction() {
            Some(scalar) if is_faulty(bits.0, bits.1) => {
                let result = rewrite(scalar, bits.0);
                scalar.erase();
                result
            }
            _ => scalar,
        }
    });
    division.replace_with(result);
}

/// Whether the back end looks for a narrower way to divide. LLVM 23 errs only in selection, which
/// sees the divisions that the passes on IR leave.
fn may_be_narrowed<'m>(division: Instruction<'m>, context: &Context<'m>) -> bool {
    let (divisor, width) = (division.operand(1), division.ty().lane_bits());
    if width > 64 {
        return false;
    }
    if !context.is_optimized() || context.function_has("minsize") {
        return true;
    }
    let is_shift = as_op(divisor, LLVMShl).is_some_and(|it| it.operand(0).is_constant());
    let becomes_product = divisor.is_constant()
        && (width <= 32 || !has_constant_lane(divisor, |it| !it.is_power_of_two()));
    is_shift || version::MAJOR == 22 && !becomes_product
}

/// The same scalar division in 32 bits, on what `prepare` makes of the hidden numerator.
pub fn divide_in_32_bits<'m>(
    division: Instruction<'m>,
    prepare: impl Fn(&Builder<'m>, Value<'m>) -> Value<'m>,
) -> Value<'m> {
    let (builder, op) = (
        Builder::before(division),
        division.op().expect("it has one"),
    );
    let extension = if matches!(op, LLVMSDiv | LLVMSRem) {
        LLVMSExt
    } else {
        LLVMZExt
    };
    let resize = |value: Value<'m>, bits| {
        let cast = if value.ty().lane_bits() < bits {
            extension
        } else {
            LLVMTrunc
        };
        builder.cast(cast, value, value.ty().with_integer_bits(bits))
    };
    let [numerator, divisor] = [0, 1].map(|index| resize(division.operand(index), 32));
    let numerator = prepare(&builder, hidden(&builder, numerator));
    resize(
        builder.arithmetic(op, numerator, divisor),
        division.ty().lane_bits(),
    )
}
