//! `gpu.warp_execute_on_lane_0`: one lane runs a region on vectors that all lanes hold parts of.

use super::{shuffle::too_wide, wave::Wave, words};
use crate::{
    lowering::snippet::{Outcome, Snippet, Val, list, positions},
    mlir::Type,
};

pub fn execute_on_lane_0<'e>(wave: Wave<'_, 'e>) -> Outcome<'e> {
    let (s, op) = (wave.s, wave.s.op);
    let operands = s.operands();
    let lanes = op.integer("warp_size").unwrap_or(1);
    if lanes > wave.size() && op.types().len() > 1 {
        return Outcome::Refuse(too_wide(wave, lanes));
    }
    let place = s.cast("index_cast", operands[0], "i32");
    let leader = s.arith("subi", wave.lane(), place);
    let mut arguments = Vec::new();
    for (&part, whole) in operands[1..].iter().zip(op.body_arguments()) {
        arguments.push(gather(wave, part, whole.ty(), leader));
    }

    let yielded = op.body().pop().map_or(Vec::new(), |last| last.types());
    let is_leader = s.compare("eq", place, 0);
    let run = || s.run_body(&arguments, &yielded);
    let wholes = s.if_else(is_leader, run, || {
        yielded.iter().map(|&ty| s.poison(ty)).collect()
    });
    let mut results = Vec::new();
    for (whole, ty) in wholes.into_iter().zip(op.result_types()) {
        let mut words = words::split(s, whole);
        for word in &mut words {
            // The other lanes hold poison, which must not reach the instruction.
            *word = s.emit(word.ty, format!("llvm.freeze {word} : i32"));
        }
        let shared = words::join(
            s,
            &wave.permute_words(&words, leader, wave.size()),
            whole.ty,
        );
        results.push(own_part(s, shared, ty, place));
    }
    Outcome::Replace(results)
}

/// Where each lane's part starts in the whole vector.
fn offsets(whole: Type, part: Type) -> Vec<Vec<i64>> {
    let sizes = whole.shape().iter().zip(part.shape());
    let counts: Vec<_> = sizes.map(|(whole, part)| whole / part).collect();
    let mut starts = positions(&counts);
    for start in &mut starts {
        for (offset, size) in start.iter_mut().zip(part.shape()) {
            *offset *= size;
        }
    }
    starts
}

fn slice_attributes(offsets: &[i64]) -> String {
    let strides = list(offsets.iter().map(|_| 1));
    format!("offsets = [{}], strides = [{strides}]", list(offsets))
}

fn gather<'e>(wave: Wave<'_, 'e>, part: Val<'e>, ty: Type<'e>, leader: Val<'e>) -> Val<'e> {
    if part.ty == ty {
        return part;
    }
    let s = wave.s;
    let mut whole = s.poison(ty);
    for (offsets, lane) in offsets(ty, part.ty).iter().zip(0..) {
        let piece = wave.permute(part, s.arith("addi", leader, lane), wave.size());
        let (attributes, types) = (slice_attributes(offsets), format!("{} into {ty}", part.ty));
        let text = format!("vector.insert_strided_slice {piece}, {whole} {{{attributes}}}");
        whole = s.emit(ty, format!("{text} : {types}"));
    }
    whole
}

fn own_part<'e>(s: &Snippet<'e>, whole: Val<'e>, ty: Type<'e>, place: Val<'e>) -> Val<'e> {
    if whole.ty == ty {
        return whole;
    }
    let mut own = s.poison(ty);
    for (offsets, lane) in offsets(whole.ty, ty).iter().zip(0..) {
        let attributes = format!(
            "{}, sizes = [{}]",
            slice_attributes(offsets),
            list(ty.shape())
        );
        let text = format!("vector.extract_strided_slice {whole} {{{attributes}}}");
        let piece = s.emit(ty, format!("{text} : {} to {ty}", whole.ty));
        own = s.select(s.compare("eq", place, lane), piece, own);
    }
    own
}
