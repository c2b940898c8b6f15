//! Operations whose result depends on other work-items.

mod reduce;
mod shuffle;
mod single_lane;
mod wave;
mod words;
mod work_group;

use super::{
    chip::Chip,
    snippet::{Outcome, Snippet},
};
use crate::mlir::Op;
use wave::Wave;

/// Whether its result may depend on which lanes run it.
pub fn may_be_convergent(op: Op) -> bool {
    let is_call = op.name().contains(".call") || op.name() == "llvm.inline_asm";
    is_call
        || matches!(op.dialect(), "gpu" | "amdgpu" | "rocdl")
            && !op.is_function()
            && !op.is_terminator()
}

pub fn rewrite<'e>(s: &Snippet<'e>, chip: &Chip) -> Outcome<'e> {
    let wave = Wave { s, chip };
    let rule = match s.op.name() {
        "gpu.shuffle" => shuffle::shuffle,
        "gpu.rotate" => shuffle::rotate,
        "gpu.subgroup_broadcast" if s.op.ty().text().starts_with("!llvm.ptr") => {
            return Outcome::Keep;
        }
        "gpu.subgroup_broadcast" | "amdgpu.swizzle_bitmode" | "amdgpu.permlane_swap" => {
            shuffle::word_by_word
        }
        "gpu.subgroup_reduce" => reduce::subgroup_reduce,
        "gpu.all_reduce" => reduce::all_reduce,
        "gpu.subgroup_id" => work_group::subgroup_id,
        "gpu.num_subgroups" => work_group::num_subgroups,
        "gpu.warp_execute_on_lane_0" => single_lane::execute_on_lane_0,
        _ => return Outcome::Keep,
    };
    if !s.op.types().into_iter().all(words::can_split) {
        return Outcome::Refuse("only numbers and vectors can move between lanes".into());
    }
    rule(wave)
}
