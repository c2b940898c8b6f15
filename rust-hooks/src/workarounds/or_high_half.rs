//! `(x << 16) | y` with a 16-bit `x` is selected as an `or` of two halves. If `y` is uniform, that
//! reads the high half of a scalar register, which has no name: a constant gives its low half, and
//! any other value a crash. Selection makes this pattern from many kinds of IR.

use super::tools::*;
use crate::llvm::Detour;

pub const WORKAROUND: Workaround = Workaround {
    name: "or-high-half",
    reports: &[],
    versions: &[23],
    chips: &["gfx11*", "gfx12*"],
    remedy: Remedy::Detour(Detour {
        opcode: "V_OR_B16_t16",
        whole_class: "VGPR_32",
        part_class: "VGPR_16",
    }),
};
