//! The back end has no remainder of bf16, and cannot round it to an integer. Both are exact, so
//! f32's results are the same.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "bf16-operations",
    reports: &[],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::expand(
        &[
            "frem",
            "llvm.lround",
            "llvm.llround",
            "llvm.lrint",
            "llvm.llrint",
        ],
        compute_in_f32,
    ),
};

fn compute_in_f32<'m>(instruction: Instruction<'m>, _: &Context<'m>) {
    let (module, ty) = (instruction.module(), instruction.operand(0).ty());
    if ty.scalar().float_name() != Some("bf16") {
        return;
    }
    let (builder, wide_type) = (
        Builder::before(instruction),
        ty.with_lane(module.f32_type()),
    );
    let wide = |index| builder.cast(LLVMFPExt, instruction.operand(index), wide_type);
    let result = match instruction.intrinsic_name() {
        Some(name) => *builder.intrinsic(&name, &[instruction.ty(), wide_type], &[wide(0)]),
        None => builder.cast(LLVMFPTrunc, builder.float_remainder(wide(0), wide(1)), ty),
    };
    instruction.replace_with(result);
}
