//! Reductions over the lanes of a wave, and over a work-group.
//!
//! Both are butterflies: each step joins two groups of lanes that have each agreed on a value. A
//! lane that does not run the operation adds nothing, so no kind of reduction needs an identity.

use super::{shuffle::too_wide, wave::Wave, work_group};
use crate::{
    lowering::{
        snippet::{Outcome, Val},
        uniformity::all_items_reach,
    },
    mlir::Op,
};

const MAX_WORK_ITEMS: i64 = 1024;

/// `size` lanes that are `stride` apart. Both are powers of two.
#[derive(Clone, Copy)]
struct Cluster {
    size: i64,
    stride: i64,
}

impl Cluster {
    /// How far apart the two groups of each step are.
    fn distances(self) -> impl Iterator<Item = i64> {
        (0..self.size.ilog2()).map(move |step| self.stride << step)
    }
}

pub fn subgroup_reduce<'e>(wave: Wave<'_, 'e>) -> Outcome<'e> {
    let op = wave.s.op;
    let cluster = Cluster {
        size: op.integer("cluster_size").unwrap_or(wave.size()),
        stride: op.integer("cluster_stride").unwrap_or(1),
    };
    let span = cluster.size.saturating_mul(cluster.stride);
    if !(1..=wave.size()).contains(&span) {
        return Outcome::Refuse(too_wide(wave, span));
    }
    let starts_kernel = |parent: Op| parent.is_kernel();
    let is_uniform = op.has_attribute("uniform")
        || op.is_in_entry_block() && op.parent().is_some_and(starts_kernel);
    Outcome::Replace(vec![reduce_lanes(wave, cluster, is_uniform)])
}

/// Each wave leaves its own result in LDS, and each work-item joins those.
pub fn all_reduce<'e>(wave: Wave<'_, 'e>) -> Outcome<'e> {
    let s = wave.s;
    if !s.op.has_attribute("uniform") && !all_items_reach(s.op) {
        let reason = "it has barriers, and perhaps not all work-items of the group reach it. Move it, \
            and any call that leads to it, out of the branch or the loop, or mark it uniform if they all do";
        return Outcome::Refuse(reason.into());
    }
    let items = work_group::known_count(s.op).unwrap_or(MAX_WORK_ITEMS) as u64;
    let cluster = Cluster {
        size: wave.size().min(items.next_power_of_two() as i64),
        stride: 1,
    };
    let of_wave = reduce_lanes(wave, cluster, true);
    let waves = items.div_ceil(wave.size() as u64);
    if waves == 1 {
        return Outcome::Replace(vec![of_wave]);
    }

    let space = "#gpu.address_space<workgroup>";
    let slots = s.ty(format!("memref<{waves}x{}, {space}>", of_wave.ty));
    let slots = s.new_global("all_reduce", slots, "");
    let store = || s.store(of_wave, slots, &[work_group::wave_number(wave)]);
    s.if_then(s.compare("eq", wave.lane(), 0), store);
    s.run("gpu.barrier");
    let (first, count) = (s.load(slots, &[s.index(0)]), work_group::wave_count(wave));
    let total = s.for_loop(s.index(1), count, &[first], |slot, so_far| {
        vec![combine(wave, so_far[0], s.load(slots, &[slot]))]
    });
    // In a loop, a wave that is ahead would overwrite its slot while another still reads.
    s.run("gpu.barrier");
    Outcome::Replace(total)
}

/// `is_uniform` says that all work-items of the wave run the operation, or none.
fn reduce_lanes<'e>(wave: Wave<'_, 'e>, cluster: Cluster, is_uniform: bool) -> Val<'e> {
    let (s, value) = (wave.s, wave.s.operand(0));
    let (items, span) = (work_group::known_count(s.op), cluster.size * cluster.stride);
    if is_uniform && items.is_some_and(|items| items % span == 0) {
        return reduce_all_lanes(wave, cluster, value);
    }
    let active = wave.ballot(s.integer(s.ty("i1"), 1));
    let some_lanes = || vec![reduce_some_lanes(wave, cluster, value, active)];
    if items.is_some_and(|items| items < wave.size()) {
        return some_lanes()[0];
    }
    let all_lanes = || vec![reduce_all_lanes(wave, cluster, value)];
    s.if_else(s.compare("eq", active, -1), all_lanes, some_lanes)[0]
}

fn reduce_all_lanes<'e>(wave: Wave<'_, 'e>, cluster: Cluster, mut value: Val<'e>) -> Val<'e> {
    let (s, lane) = (wave.s, wave.lane());
    for distance in cluster.distances() {
        let mut source = s.arith("xori", lane, distance);
        if distance == 32 && wave.chip.permutes_in_halves() {
            // Any lane of the other group will do, and there each different one costs a round.
            source = s.arith("andi", source, 32 + cluster.stride - 1);
        }
        let other = wave.permute(value, source, 2 * distance);
        value = join_groups(wave, value, other, distance);
    }
    value
}

/// Each lane asks the first lane of the other group that is in the ballot `active`, if any is.
fn reduce_some_lanes<'e>(
    wave: Wave<'_, 'e>,
    cluster: Cluster,
    mut value: Val<'e>,
    active: Val<'e>,
) -> Val<'e> {
    let (s, lane) = (wave.s, wave.lane());
    // A bit for each lane of the group that starts at lane 0.
    let mut group = 1;
    for distance in cluster.distances() {
        let within_group = distance - cluster.stride;
        let start = s.arith("andi", s.arith("xori", lane, distance), !within_group);
        let from_start = s.arith("shrui", active, s.resize(start, active.ty.bits()));
        let present = s.arith("andi", from_start, group);
        let has_other = s.compare("ne", present, 0);
        let first = s.arith("addi", start, wave.first_lane(present));
        let other = wave.permute(value, s.select(has_other, first, lane), 2 * distance);
        value = s.select(has_other, join_groups(wave, value, other, distance), value);
        group |= group << distance;
    }
    value
}

fn join_groups<'e>(wave: Wave<'_, 'e>, own: Val<'e>, other: Val<'e>, distance: i64) -> Val<'e> {
    let s = wave.s;
    if s.op.has_attribute("op") {
        return combine(wave, own, other);
    }
    // A region need not be commutative, and both groups must get the same result.
    let is_lower = s.compare("eq", s.arith("andi", wave.lane(), distance), 0);
    combine(
        wave,
        s.select(is_lower, own, other),
        s.select(is_lower, other, own),
    )
}

fn combine<'e>(wave: Wave<'_, 'e>, left: Val<'e>, right: Val<'e>) -> Val<'e> {
    let s = wave.s;
    match s.op.attribute("op") {
        Some(kind) => s.combine(kind.keyword(), left, right),
        None => s.run_body(&[left, right], &[left.ty])[0],
    }
}
