//! A scalar comparison of `x & bit` is dropped, since the `and` sets SCC already. If the last one
//! has the opposite sense, the `and` becomes `s_bitcmp0`, which inverts SCC for the earlier ones
//! too. Selection makes such code from many kinds of IR, so the pass is left out for its function.

use super::tools::*;
use crate::llvm::Veto;

pub const WORKAROUND: Workaround = Workaround {
    name: "bit-compared-twice",
    reports: &[],
    versions: &[22],
    chips: ALL_CHIPS,
    remedy: Remedy::Veto(Veto {
        pass: "peephole-opt",
        opcodes: "S_AND_B",
        pattern: "^S_AND_B.* 0x(ffffffff)?[1248]0* .*\nS_CMP.*\nS_CMP",
    }),
};
