//! LLVM negates two packed f32s by adding -0.0 to their negation. A sum is no plain change of sign:
//! it quiets a NaN, and may flush a denormal.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "packed-negation",
    reports: &[195585],
    versions: &[22],
    chips: &["gfx90a", "gfx94*", "gfx950", "gfx125*"],
    remedy: Remedy::hide(&["fneg", "fsub", "llvm.copysign"], negate_each_lane),
};

fn negate_each_lane<'m>(instruction: Instruction<'m>, _: &Context<'m>) {
    let ty = instruction.ty();
    if ty.lanes() != Some(2) || ty.scalar().float_name() != Some("f32") {
        return;
    }
    let sets_sign = instruction.is_call() && is_negative(instruction.operand(1));
    // Those take the negation as a modifier of their own.
    let arithmetic = [
        "fadd",
        "fsub",
        "fmul",
        "llvm.fma",
        "llvm.fmuladd",
        "extractelement",
    ];
    if !(sets_sign || is_negation(instruction))
        || instruction.consumers().all(|it| is_kind(*it, &arithmetic))
    {
        return;
    }
    let builder = Builder::before(instruction);
    let mut input = instruction.operand(usize::from(instruction.is_a(LLVMFSub)));
    if sets_sign {
        input = *builder.intrinsic("llvm.fabs", &[ty], &[input]);
    }
    let negate = |lane| builder.negate_float(builder.lane(input, lane));
    instruction.replace_with(build_lanes(&builder, ty, negate));
}

fn is_negative(value: Value) -> bool {
    float_constant(value).is_some_and(f64::is_sign_negative)
}
