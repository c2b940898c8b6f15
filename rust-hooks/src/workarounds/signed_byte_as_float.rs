//! The extension of a signed byte or half word is folded into its users as an SDWA operand. An
//! instruction that reads those bits as a float cannot extend the sign, and gets zeros for it.

use super::tools::*;
use crate::llvm::Veto;

pub const WORKAROUND: Workaround = Workaround {
    name: "signed-byte-as-float",
    reports: &[],
    versions: &[22, 23],
    chips: &["gfx8*", "gfx9*", "gfx10*"],
    remedy: Remedy::Veto(Veto {
        pass: "si-peephole-sdwa",
        opcodes: "V_ASHRREV_I32 V_BFE_I32",
        pattern: concat!(
            "^(V_ASHRREV_I32_e.. [^ ]+ 0x1[08]|V_BFE_I32.* 0x(8|10)) .*\n",
            "(.*\n)*V_[^ ]*_B?F(16|32)_(e32|e64|sdwa) "
        ),
    }),
};
