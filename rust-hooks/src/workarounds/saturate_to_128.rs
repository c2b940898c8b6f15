//! The back end wants a library call for a saturating conversion to more than 64 bits. It expands
//! the plain conversion itself.

use super::tools::*;
use crate::llvm::FloatPredicate::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "saturate-to-128",
    reports: &[179710],
    versions: &[22],
    chips: ALL_CHIPS,
    remedy: Remedy::expand(&["llvm.fptosi.sat", "llvm.fptoui.sat"], expand),
};

fn expand<'m>(call: Instruction<'m>, _: &Context<'m>) {
    let (ty, is_signed) = (call.ty().scalar(), call.calls_intrinsic("llvm.fptosi.sat"));
    if ty.lane_bits() <= 64 {
        return;
    }
    expand_lanes(call, |builder, mut float| {
        if float.ty().lane_bits() < 32 {
            float = builder.cast(LLVMFPExt, float, call.module().f32_type());
        }
        let (zero, ones) = (
            ty.integer(0),
            builder.arithmetic(LLVMSub, ty.integer(0), ty.integer(1)),
        );
        let most = builder.arithmetic(LLVMLShr, ones, ty.integer(is_signed.into()));
        let least = builder.arithmetic(LLVMXor, most, ones);
        // A limit that the float type cannot hold becomes infinity, which serves as well.
        let above = 2f64.powi((ty.lane_bits() - u32::from(is_signed)) as i32);
        let below = if is_signed { -above } else { 0.0 };

        let mut result = builder.cast(if is_signed { LLVMFPToSI } else { LLVMFPToUI }, float, ty);
        for (predicate, limit, value) in [
            (LLVMRealOGE, above, most),
            (LLVMRealOLE, below, least),
            (LLVMRealUNO, 0.0, zero),
        ] {
            let holds = builder.compare_floats(predicate, float, float.ty().float(limit));
            result = builder.select(holds, value, result);
        }
        result
    });
}
