//! LLVM negates an f64 that is built from two words by negating the upper word. It does the same to
//! a vector of floats that is built from words, so that only its last lane is negated.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "negated-last-element",
    reports: &[],
    versions: &[22],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(&["bitcast"], hide_cast),
};

fn hide_cast<'m>(cast: Instruction<'m>, _: &Context<'m>) {
    let (from, to) = (cast.operand(0).ty(), cast.ty());
    let regroups = from.lanes().is_some() && to.lanes().is_some() && from.lanes() != to.lanes();
    if regroups && to.scalar().is_float() && from.lane_bits() == 32 {
        let users = users_of(*cast, |it| is_move(*it));
        if users.into_iter().any(is_negation) {
            wrap_result(cast, hidden);
        }
    }
}
