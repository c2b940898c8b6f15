//! The operations on bf16 that the back end lacks, or rounds twice.

use crate::llvm::{Builder, Instruction, Module, Op, Predicate, Type, Value};

/// The significant bits of an f32.
const F32_BITS: u32 = 24;

pub fn run(module: &Module) {
    for instruction in module.instructions() {
        match instruction.op() {
            Some(Op::LLVMFRem) if is_bf16(*instruction) => widen_remainder(module, instruction),
            Some(op @ (Op::LLVMSIToFP | Op::LLVMUIToFP)) if is_bf16(*instruction) => {
                round_once(module, instruction, op)
            }
            Some(Op::LLVMCall) => widen_rounding(module, instruction),
            _ => {}
        }
    }
}

fn is_bf16(value: Value) -> bool {
    value.ty().scalar().float_name() == Some("bf16")
}

/// The f32 scalar or vector that is like `value`.
fn wide_type<'m>(module: &'m Module, value: Value<'m>) -> Type<'m> {
    let f32 = module.f32_type();
    value.ty().lanes().map_or(f32, |lanes| f32.vector(lanes))
}

fn widen<'m>(module: &'m Module, builder: &Builder<'m>, value: Value<'m>) -> Value<'m> {
    builder.cast(Op::LLVMFPExt, value, wide_type(module, value))
}

/// The back end has no bf16 remainder. A remainder is exact, so f32's is the same.
fn widen_remainder<'m>(module: &'m Module, remainder: Instruction<'m>) {
    let builder = Builder::before(remainder);
    let [left, right] = [0, 1].map(|index| widen(module, &builder, remainder.operand(index)));
    let wide = builder.float_remainder(left, right);
    remainder.replace_with(builder.cast(Op::LLVMFPTrunc, wide, remainder.ty()));
}

/// The back end rounds every float type to an integer but bf16, which f32 holds exactly.
fn widen_rounding<'m>(module: &'m Module, call: Instruction<'m>) {
    const ROUNDINGS: [&str; 4] = ["llvm.lround", "llvm.llround", "llvm.lrint", "llvm.llrint"];
    if call.arguments().next().is_some_and(is_bf16)
        && let Some(name) = call.intrinsic_name()
        && ROUNDINGS.contains(&name.as_str())
    {
        let wide = widen(module, &Builder::before(call), call.operand(0));
        call.set_operand_of_any_type(0, wide);
        call.set_callee(module.intrinsic(&name, &[call.ty(), wide.ty()]));
    }
}

/// The back end converts an integer through an f32, which can round it onto a tie.
fn round_once<'m>(module: &'m Module, conversion: Instruction<'m>, op: Op) {
    let (builder, mut integers) = (Builder::before(conversion), conversion.operand(0));
    if integers.ty().scalar().integer_bits() <= Some(F32_BITS) {
        return;
    }
    let round = |it| round_to_odd(module, &builder, it, op == Op::LLVMSIToFP);
    match integers.ty().lanes() {
        Some(lanes) => {
            for lane in 0..lanes {
                integers = builder.with_lane(integers, lane, round(builder.lane(integers, lane)));
            }
        }
        None => integers = round(integers),
    }
    let exact = builder.cast(op, integers, wide_type(module, integers));
    conversion.replace_with(builder.cast(Op::LLVMFPTrunc, exact, conversion.ty()));
}

/// Keeps the bits that an f32 holds, and sets the lowest of them if any other was set.
fn round_to_odd<'m>(
    module: &'m Module,
    builder: &Builder<'m>,
    value: Value<'m>,
    is_signed: bool,
) -> Value<'m> {
    let (ty, compute) = (value.ty(), |op, left, right| {
        builder.arithmetic(op, left, right)
    });
    let mut magnitude = value;
    if is_signed {
        let is_negative = builder.compare(Predicate::LLVMIntSLT, value, ty.integer(0));
        magnitude = builder.select(
            is_negative,
            compute(Op::LLVMSub, ty.integer(0), value),
            value,
        );
    }
    let arguments = [
        compute(Op::LLVMOr, magnitude, ty.integer(1)),
        module.integer_type(1).integer(0),
    ];
    let leading_zeros = builder.call(module.intrinsic("llvm.ctlz", &[ty]), &arguments);
    let ones = compute(Op::LLVMSub, ty.integer(0), ty.integer(1));
    let dropped = compute(Op::LLVMLShr, ones, ty.integer(F32_BITS.into()));
    let dropped = compute(Op::LLVMLShr, dropped, *leading_zeros);
    let carry = compute(Op::LLVMAdd, compute(Op::LLVMAnd, value, dropped), dropped);
    let kept = compute(Op::LLVMXor, dropped, ones);
    compute(Op::LLVMAnd, compute(Op::LLVMOr, value, carry), kept)
}
