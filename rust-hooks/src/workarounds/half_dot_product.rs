//! LLVM makes `v_dot2_f32_f16` of two products of halves and a sum. It takes any two lane numbers for
//! 0 and 1, even if they are variables. And on gfx90a that instruction flushes denormal halves.

use super::tools::*;
use crate::llvm::FastMath;

pub const WORKAROUND: Workaround = Workaround {
    name: "half-dot-product",
    reports: &[205101, 217646],
    versions: &[22, 23],
    chips: &["gfx906", "gfx908", "gfx90a", "gfx94*", "gfx950", "gfx1*"],
    remedy: Remedy::hide(
        &[
            "fadd",
            "llvm.fma",
            "llvm.fmuladd",
            "llvm.vector.reduce.fadd",
        ],
        hide_inner_sum,
    ),
};

fn hide_inner_sum<'m>(sum: Instruction<'m>, context: &Context<'m>) {
    let is_fused = sum.fast_math() & FastMath::CONTRACT != 0;
    if !is_fused || sum.ty().scalar().float_name() != Some("f32") {
        return;
    }
    let is_misread = |half: &Value| {
        let is_variable_lane =
            half.op() == Some(LLVMExtractElement) && !half.operand(1).is_constant();
        is_variable_lane || context.target.chip == "gfx90a"
    };
    if sum.calls_intrinsic("llvm.vector.reduce.fadd") {
        if halves_of(sum).iter().any(is_misread) {
            wrap_operand(sum, 1, hidden);
        }
        return;
    }
    let halves = halves_of(sum);
    let forms_pair = |outer: Instruction<'m>| {
        let others = halves_of(outer);
        !others.is_empty() && halves.iter().chain(&others).any(is_misread)
    };
    if !halves.is_empty() && sum.consumers().any(forms_pair) {
        wrap_result(sum, hidden);
    }
}

/// The lanes of vectors of halves whose products a sum adds.
fn halves_of(sum: Instruction<'_>) -> Vec<Value<'_>> {
    let factors: Vec<_> = if is_kind(*sum, &["llvm.fma", "llvm.fmuladd"]) {
        sum.operands().take(2).collect()
    } else if is_kind(*sum, &["fadd", "llvm.vector.reduce.fadd"]) {
        let terms = sum.operands().map(|it| strip(it, |it| is_move(*it)));
        terms
            .filter_map(|it| as_op(it, LLVMFMul))
            .flat_map(|it| it.operands())
            .collect()
    } else {
        return Vec::new();
    };
    let extensions = factors
        .into_iter()
        .filter_map(|it| as_op(strip(it, |it| is_move(*it)), LLVMFPExt));
    extensions
        .map(|it| it.operand(0))
        .filter(|&it| is_half(it))
        .collect()
}
