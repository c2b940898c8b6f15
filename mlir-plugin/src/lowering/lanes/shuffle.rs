//! Operations that move a value from one lane to another.

use super::{wave::Wave, words};
use crate::lowering::snippet::{Outcome, Val};

/// A width that is a power of two divides the wave into segments that shuffle by themselves. With
/// any other, only the first lanes take part. MLIR's own range test is wrong for both.
pub fn shuffle<'e>(wave: Wave<'_, 'e>) -> Outcome<'e> {
    let (s, op) = (wave.s, wave.s.op);
    let (value, offset, mode) = (s.operand(0), s.operand(1), op.keyword("mode"));
    let known_width = op.operand(2).constant();
    if mode == "xor"
        && known_width == Some(64)
        && let Some(distance) = op.operand(1).constant()
        && let Some(result) = exchange_without_lds(wave, value, distance)
    {
        return Outcome::Replace(vec![result, s.integer(s.ty("i1"), 1)]);
    }

    let lane = wave.lane();
    let width = s.arith("minui", s.operand(2), wave.size());
    let low_bits = s.arith("subi", width, 1);
    let has_segments = s.compare("eq", s.arith("andi", width, low_bits), 0);
    let place = s.select(has_segments, s.arith("andi", lane, low_bits), lane);
    let start = s.arith("subi", lane, place);
    let source = match mode {
        "xor" => s.arith("xori", lane, offset),
        "up" => s.arith("subi", lane, offset),
        "down" => s.arith("addi", lane, offset),
        _ => offset,
    };
    let source_place = match mode {
        "xor" => s.arith("xori", place, offset),
        _ => s.arith("subi", source, start),
    };
    let takes_part = s.arith("ori", has_segments, s.compare("ult", lane, width));
    let is_valid = s.arith("andi", takes_part, s.compare("ult", source_place, width));
    let read = if mode == "idx" {
        // Code for 32-lane warps ignores `valid`, and means the lane of its own segment.
        let in_segment = s.arith("ori", start, s.arith("andi", offset, low_bits));
        s.select(has_segments, in_segment, s.select(is_valid, source, lane))
    } else {
        s.select(is_valid, source, lane)
    };
    let reach = known_width.filter(|&it| it > 0).unwrap_or(wave.size());
    Outcome::Replace(vec![wave.permute(value, read, reach), is_valid])
}

/// The value of lane `this ^ distance` of a whole 64-lane wave, where one instruction gives it.
fn exchange_without_lds<'e>(wave: Wave<'_, 'e>, value: Val<'e>, distance: i64) -> Option<Val<'e>> {
    let s = wave.s;
    let (name, pattern) = match distance {
        _ if wave.size() != 64 => return None,
        16 | 32 if wave.chip.has_permlane_swap() => ("permlane_swap", distance.to_string()),
        0..32 => ("swizzle_bitmode", format!("31 0 {distance}")),
        _ => return None,
    };
    let exchange = |word: Val<'e>| s.emit(word.ty, format!("amdgpu.{name} {word} {pattern} : i32"));
    Some(words::map(s, value, exchange))
}

pub fn rotate<'e>(wave: Wave<'_, 'e>) -> Outcome<'e> {
    let s = wave.s;
    let [offset, width] = ["offset", "width"].map(|name| s.op.integer(name).unwrap_or(0));
    if width > wave.size() {
        return Outcome::Refuse(too_wide(wave, width));
    }
    let lane = wave.lane();
    let place = s.arith("andi", s.arith("addi", lane, offset), width - 1);
    let source = s.arith("ori", s.arith("andi", lane, -width), place);
    let rotated = wave.permute(s.operand(0), source, width);
    Outcome::Replace(vec![rotated, s.compare("ult", lane, width)])
}

pub fn too_wide(wave: Wave, lanes: i64) -> String {
    let size = wave.size();
    let mut reason = format!("it spans {lanes} lanes, but a wave has {size}. Use fewer");
    if lanes == 64 {
        reason += ", or set features=+wavefrontsize64";
    }
    reason
}

/// MLIR lowers these rightly for a word, but not for every type.
pub fn word_by_word<'e>(wave: Wave<'_, 'e>) -> Outcome<'e> {
    let (s, operands) = (wave.s, wave.s.operands());
    let repeat = |word: Val<'e>| {
        let operands = [&[word], &operands[1..]].concat();
        s.repeat(s.op, &operands, &[word.ty])[0]
    };
    Outcome::Replace(vec![words::map(s, operands[0], repeat)])
}
