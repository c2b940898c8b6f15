//! How a work-group is divided into waves: in order of x, then y, then z.

use super::wave::Wave;
use crate::{
    lowering::snippet::{Outcome, Snippet, Val},
    mlir::Op,
};

const AXES: [&str; 3] = ["x", "y", "z"];

fn known_sizes(op: Op) -> Option<[i64; 3]> {
    op.function()?
        .known_sizes("known_block_size")
        .try_into()
        .ok()
}

/// The work-items in a group, if the operation's function states a possible number.
pub fn known_count(op: Op) -> Option<i64> {
    let count = known_sizes(op)?.into_iter().fold(1, i64::saturating_mul);
    (1..=1024).contains(&count).then_some(count)
}

fn query<'e>(s: &Snippet<'e>, name: &str, axis: usize) -> Val<'e> {
    let index = s.emit(s.ty("index"), format!("gpu.{name} {}", AXES[axis]));
    s.cast("index_cast", index, "i32")
}

fn size<'e>(s: &Snippet<'e>, axis: usize) -> Val<'e> {
    match known_sizes(s.op) {
        Some(sizes) => s.integer(s.ty("i32"), sizes[axis]),
        None => query(s, "block_dim", axis),
    }
}

fn in_waves<'e>(wave: Wave<'_, 'e>, items: Val<'e>) -> Val<'e> {
    let waves = wave.s.arith("divui", items, wave.size());
    wave.s.cast("index_castui", waves, "index")
}

pub fn wave_number<'e>(wave: Wave<'_, 'e>) -> Val<'e> {
    let s = wave.s;
    let mut item = query(s, "thread_id", 2);
    for axis in [1, 0] {
        let before = s.arith("muli", item, size(s, axis));
        item = s.arith("addi", before, query(s, "thread_id", axis));
    }
    in_waves(wave, item)
}

/// The last one may be partial.
pub fn wave_count<'e>(wave: Wave<'_, 'e>) -> Val<'e> {
    let s = wave.s;
    let items = s.arith("muli", s.arith("muli", size(s, 0), size(s, 1)), size(s, 2));
    in_waves(wave, s.arith("addi", items, wave.size() - 1))
}

pub fn subgroup_id<'e>(wave: Wave<'_, 'e>) -> Outcome<'e> {
    Outcome::Replace(vec![wave_number(wave)])
}

pub fn num_subgroups<'e>(wave: Wave<'_, 'e>) -> Outcome<'e> {
    Outcome::Replace(vec![wave_count(wave)])
}
