//! LLVM folds a DPP move into an integer instruction with reversed operands. The hardware reverses
//! them first, and so takes the other operand from another lane.

use super::tools::*;
use crate::config::Target;

pub const WORKAROUND: Workaround = Workaround {
    name: "dpp-reversed-operands",
    reports: &[216835],
    versions: &[22, 23],
    chips: &["gfx8*", "gfx9*", "gfx1*"],
    remedy: Remedy::Retry(Retry {
        suspects: dpp_moves,
        is_faulty,
        rewrite: |call| wrap_result(call, hidden),
    }),
};

const DIFFERENCES: &[&str] = &["v_subrev_u*", "v_subrev_co*", "v_subrev_nc*", "v_subbrev*"];
const SHIFTS: &[&str] = &["v_lshlrev*", "v_lshrrev*", "v_ashrrev*"];

fn is_faulty(code: &[IsaInstruction], target: &Target) -> bool {
    let mut folded = code
        .iter()
        .map(|it| it.mnemonic)
        .filter(|it| it.ends_with("_dpp"));
    folded.any(|it| is_among(it, DIFFERENCES) || target.facts.major < 11 && is_among(it, SHIFTS))
}
