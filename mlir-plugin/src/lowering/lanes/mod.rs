//! Operations whose result depends on other work-items.

mod reduce;
mod shuffle;
mod single_lane;
mod uniformity;
mod wave;
mod words;
mod work_group;

use super::{
    chip::Chip,
    snippet::{Outcome, Snippet},
};
use wave::Wave;

pub fn rewrite<'e>(s: &Snippet<'e>, chip: &Chip) -> Outcome<'e> {
    let wave = Wave { s, chip };
    let rule = match s.op.name() {
        "gpu.shuffle" => shuffle::shuffle,
        "gpu.rotate" => shuffle::rotate,
        "gpu.subgroup_broadcast" if s.op.ty().text().starts_with("!llvm.ptr") => {
            let site = [wave.site()];
            return Outcome::Replace(s.repeat_with(s.op, &s.operands(), &[s.op.ty()], &site));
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
