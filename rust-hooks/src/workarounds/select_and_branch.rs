//! A late pass deletes the `s_and` of `vcc` and `exec` between a vector comparison and a branch. It
//! does so even if a select on the same condition reads the SCC that the `s_and` sets. That pass is
//! left out for a function that has such an `s_and` whose SCC is not dead.

use super::tools::*;
use crate::llvm::Veto;

pub const WORKAROUND: Workaround = Workaround {
    name: "select-and-branch",
    reports: &[215745, 215829],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::Veto(Veto {
        pass: "si-pre-emit-peephole",
        opcodes: "S_AND_B",
        pattern: r"^S_AND_B.. (dead:)?\$vcc.* \$vcc.* \$scc",
    }),
};
