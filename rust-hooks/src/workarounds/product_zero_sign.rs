//! LLVM rounds an f32 product to 16 bits with an instruction that also adds, and has it add 0.0. That
//! turns a product of -0.0 into 0.0.

use super::tools::*;
use crate::llvm::FastMath;

pub const WORKAROUND: Workaround = Workaround {
    name: "product-zero-sign",
    reports: &[214544],
    versions: &[22, 23],
    chips: &["gfx9*", "gfx1*"],
    remedy: Remedy::hide(&["fptrunc", "fmul"], keep_sign),
};

const PRODUCTS: &[&str] = &[
    "fmul",
    "fdiv",
    "llvm.powi",
    "llvm.fmuladd",
    "llvm.amdgcn.fdiv.fast",
];

fn keep_sign<'m>(instruction: Instruction<'m>, context: &Context<'m>) {
    let is_bf16 = instruction.ty().scalar().float_name() == Some("bf16");
    let rounds_bf16 = is_bf16 && context.target.chip.starts_with("gfx125");
    if !(is_half(*instruction) || rounds_bf16) || !minds_zero_sign(instruction) {
        return;
    }
    if instruction.is_a(LLVMFMul) {
        // Those chips multiply bf16 through f32.
        if rounds_bf16 && instruction.ty().lanes().is_none() {
            add_negative_zero(instruction);
        }
        return;
    }
    let wide = instruction.operand(0);
    if wide.ty().lane_bits() != 32 || !may_be_product(wide) || !has_mixed_instruction(context) {
        return;
    }
    match as_op(wide, LLVMFMul) {
        Some(product) if wide.ty().lanes().is_none() && wide.users().count() == 1 => {
            add_negative_zero(product)
        }
        _ => wrap_operand(instruction, 0, hidden),
    }
}

fn minds_zero_sign(instruction: Instruction) -> bool {
    instruction.fast_math() & FastMath::NO_SIGNED_ZEROS == 0
}

fn may_be_product(value: Value) -> bool {
    let is_zero = |it: Value| float_constant(it) == Some(0.0);
    let folds_away = |it: Instruction| {
        let adds_zero = is_kind(*it, &["fadd", "fsub"]) && it.operands().any(is_zero);
        adds_zero || is_move(*it) || is_kind(*it, &["fneg", "llvm.copysign"])
    };
    let mut sources = sources_of(value, folds_away)
        .into_iter()
        .filter_map(Value::as_instruction);
    sources.any(|it| {
        let is_sum = it.calls_intrinsic("llvm.fmuladd") && !is_zero(it.operand(2));
        is_kind(*it, PRODUCTS) && !is_sum && minds_zero_sign(it)
    })
}

/// The first chips of gfx9 have only one that flushes denormals.
fn has_mixed_instruction(context: &Context) -> bool {
    context.target.has("fma-mix-insts") || context.function.denormal_modes().single != "ieee,ieee"
}

/// The same product, which still takes one instruction.
fn add_negative_zero(product: Instruction) {
    let ty = product.ty();
    let arguments = [product.operand(0), product.operand(1), ty.float(-0.0)];
    let sum = Builder::before(product).intrinsic("llvm.fma", &[ty], &arguments);
    sum.set_fast_math(product.fast_math());
    product.replace_with(*sum);
}
