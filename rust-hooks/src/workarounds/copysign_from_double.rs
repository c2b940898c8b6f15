//! LLVM skips the rounding of a value that is wanted only for its sign. For a vector of f64 and
//! 16-bit results, it then copies a bit of the significand.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "copysign-from-double",
    reports: &[203492],
    versions: &[22],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(&["llvm.copysign"], hide_sign),
};

fn hide_sign<'m>(call: Instruction<'m>, _: &Context<'m>) {
    if call.ty().lanes().is_none() || call.ty().lane_bits() != 16 {
        return;
    }
    let keeps_sign =
        |it: Instruction| is_move(*it) || is_kind(*it, &["fneg", "fptrunc", "llvm.copysign"]);
    let is_double = |it: &Value| it.ty().scalar().float_name() == Some("f64");
    if sources_of(call.operand(1), keeps_sign)
        .iter()
        .any(is_double)
    {
        wrap_operand(call, 1, hidden);
    }
}
