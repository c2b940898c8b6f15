//! LLVM folds a DPP move into a user whose second source is a scalar or a constant. Only later chips
//! allow that.

use super::tools::*;
use crate::config::Target;

pub const WORKAROUND: Workaround = Workaround {
    name: "dpp-scalar-operand",
    reports: &[164241, 201494],
    versions: &[22],
    chips: &["gfx110*"],
    remedy: Remedy::Retry(Retry {
        suspects: dpp_moves,
        is_faulty,
        rewrite: |call| wrap_result(call, hidden),
    }),
};

fn is_faulty(code: &[IsaInstruction], _: &Target) -> bool {
    let mut folded = code.iter().filter(|it| it.mnemonic.ends_with("_e64_dpp"));
    folded.any(|instruction| {
        // The first source is a vector register. A carry out may come between it and the result.
        let results = usize::from(!instruction.mnemonic.starts_with("v_cmpx"));
        let mut sources = (results..instruction.operands.len()).map(|it| instruction.registers(it));
        sources.any(|it| it.is_some()) && sources.next() == Some(None)
    })
}
