//! Unrolls small loops that only load and accumulate, and whose length is known only at run time, so
//! that their loads are in flight together. The operations keep their order.

use crate::{
    analysis::float_freedom::{may_be_regrouped, may_fuse_into_user},
    config::{Limits, Target},
    llvm::{Function, Instruction, Loop, Loops, Machine, Module, Op, Position, Value},
    support::Result,
};
use std::collections::HashSet;

const MOST_INSTRUCTIONS: usize = 24;
const MOST_COPIES: u64 = 8;
/// It acts on the counts alone. Then the copies' addresses become offsets from one another.
const UNROLL: &str = "loop-unroll<O3;no-partial;no-peeling;no-runtime;no-upperbound;\
    full-unroll-max=0>,instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(licm)";

pub fn run(module: &mut Module, machine: &mut Machine, target: &Target) -> Result<()> {
    let limits = Limits::of(target);
    // The loads take half of the registers that a kernel can have at full occupancy, at most.
    let registers = if limits.waves_by_vgprs(64) >= limits.max_waves {
        16
    } else {
        8
    };
    let mut marked = HashSet::new();
    for function in module.definitions().filter(|&it| may_grow(it)) {
        for candidate in Loops::of(function).all() {
            if let Some(count) = copies_for(candidate, registers) {
                candidate.set_unroll_count(count);
                marked.insert(function.name());
            }
        }
    }
    Ok(module.run_function_passes(|it| marked.contains(&it.name()), UNROLL, machine)?)
}

fn may_grow(function: Function) -> bool {
    let is_spared =
        ["optnone", "optsize", "minsize"].map(|it| function.has(Position::Function, it));
    function.blocks().nth(1).is_some() && !is_spared.contains(&true)
}

fn copies_for(candidate: Loop, registers: u64) -> Option<u32> {
    let [block] = candidate.blocks()[..] else {
        return None;
    };
    let body: Vec<_> = block.instructions().collect();
    if body.len() > MOST_INSTRUCTIONS || candidate.is_unrolling_decided() {
        return None;
    }
    let mut loaded = 0;
    for &instruction in &body {
        if instruction.is_a(Op::LLVMLoad) && instruction.is_plain_access() {
            loaded += instruction.ty().size().div_ceil(4);
        } else if !instruction.is_pure() || could_change_when_unrolled(instruction) {
            return None;
        }
    }
    if is_row_of_filter(candidate, &body) {
        return None;
    }
    let count = registers
        .checked_div(loaded)?
        .min(MOST_COPIES)
        .checked_ilog2()?;
    let (least, most) = candidate.back_edge_count()?.signed_range()?;
    let may_be_long = least < 0 || most >= 2 * MOST_COPIES as i64;
    (count > 0 && least != most && may_be_long).then_some(1 << count)
}

/// A convolution's innermost loop is mostly too short to reach the unrolled copy. It combines loads,
/// and goes on with the result so far of the loop around it.
fn is_row_of_filter(candidate: Loop, body: &[Instruction]) -> bool {
    let Some(parent) = candidate.parent() else {
        return false;
    };
    let is_phi = |it: &Instruction| it.is_a(Op::LLVMPHI);
    let is_parents = |it: Instruction| is_phi(&it) && it.block() == parent.header();
    let mut sums = body
        .iter()
        .filter(|it| is_phi(it) && it.address_space().is_none());
    let goes_on = sums.any(|phi| {
        phi.operands()
            .filter_map(Value::as_instruction)
            .any(is_parents)
    });
    goes_on && body.iter().filter(|it| it.is_a(Op::LLVMLoad)).count() > 1
}

/// One iteration's operations become neighbours of the next one's.
fn could_change_when_unrolled(instruction: Instruction) -> bool {
    let is_carried = instruction
        .users()
        .any(|it| it.op() == Some(Op::LLVMPHI) || it.op() == Some(Op::LLVMFNeg));
    may_be_regrouped(instruction) || is_carried && may_fuse_into_user(instruction)
}
