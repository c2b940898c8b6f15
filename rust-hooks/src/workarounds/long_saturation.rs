//! LLVM converts a 16-bit float to more than 32 bits by saturating at 32 bits, which is wrong for an
//! infinity, and for a large bf16.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "long-saturation",
    reports: &[215567],
    versions: &[23],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(&["llvm.fptosi.sat", "llvm.fptoui.sat"], widen_first),
};

fn widen_first<'m>(call: Instruction<'m>, _: &Context<'m>) {
    let float = call.operand(0);
    // Before gfx8, LLVM looks through an extension too.
    let narrowest = strip(float, |it| it.is_a(LLVMFPExt)).ty().lane_bits();
    if call.ty().lane_bits() <= 32 || narrowest > 16 {
        return;
    }
    let (builder, name) = (
        Builder::before(call),
        call.intrinsic_name().expect("it calls one"),
    );
    let mut wide = float;
    if float.ty().lane_bits() == 16 {
        wide = builder.cast(
            LLVMFPExt,
            float,
            float.ty().with_lane(call.module().f32_type()),
        );
    }
    call.replace_with(*builder.intrinsic(
        &name,
        &[call.ty(), wide.ty()],
        &[hidden(&builder, wide)],
    ));
}
