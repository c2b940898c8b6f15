//! A 16-bit arithmetic shift by 8 is folded into its users as an SDWA operand. That extends the sign
//! to 32 bits, where the shift leaves the upper half zero. Selection makes such shifts from many
//! kinds of IR, so the pass is left out for a function that has one.

use super::tools::*;
use crate::llvm::Veto;

pub const WORKAROUND: Workaround = Workaround {
    name: "shift-16-bits",
    reports: &[198491],
    versions: &[22],
    chips: &["gfx8*", "gfx9*", "gfx10*"],
    remedy: Remedy::Veto(Veto {
        pass: "si-peephole-sdwa",
        opcodes: "V_ASHRREV_I16_e",
        pattern: "^V_ASHRREV_I16_e.. [^ ]+ 0x8 ",
    }),
};
