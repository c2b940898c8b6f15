//! Gives each stream of accesses in a simple loop a pointer that steps along with it.
//!
//! The back end's `loop-reduce` ends with much the same, but it gets there by a search that grows
//! steeply with the accesses of an unrolled loop. For a reduction, that is a third of the back end's
//! time. It skips the loops that are done here.

use crate::{
    config::Target,
    llvm::{
        Block, Builder, Expression, Function, Instruction, Loop, Loops, Machine, Module, Op, Value,
        address_space::{CONSTANT, GLOBAL},
    },
    support::{Result, reachable},
};

/// Each takes two VGPRs. With more, the back end's search can find a better trade.
const MOST_STREAMS: usize = 4;

/// Accesses whose addresses differ by constants.
struct Stream<'a, 'm> {
    /// That of the first access.
    address: Expression<'a, 'm>,
    /// Each with its distance from that.
    accesses: Vec<(Instruction<'m>, i64)>,
}

pub fn run(
    module: &mut Module,
    is_wanted: impl Fn(Function) -> bool,
    machine: &mut Machine,
    target: &Target,
) -> Result<()> {
    // Before gfx9, an access has no offset of its own.
    if target.facts.major < 9 {
        return Ok(());
    }
    module.run_function_passes(&is_wanted, "loop-simplify", machine)?;
    for function in module.definitions().filter(|&it| is_wanted(it)) {
        let loops = Loops::of(function);
        let reduce = |it| reduce(it, offset_reach(target));
        let changes: Vec<_> = loops
            .all()
            .into_iter()
            .filter_map(reduce)
            .flatten()
            .collect();
        drop(loops);
        for change in changes {
            change.apply();
        }
    }
    module.sweep();
    Ok(())
}

/// An access's own offset is less than this, in either direction.
fn offset_reach(target: &Target) -> i64 {
    match target.facts.major {
        10 => 1 << 11,
        12.. => 1 << 23,
        _ => 1 << 12,
    }
}

/// What to do about one stream, once the analyses are no longer needed.
struct Change<'m> {
    start: Value<'m>,
    step: Value<'m>,
    preheader: Block<'m>,
    accesses: Vec<(Instruction<'m>, i64)>,
}

fn reduce<'m>(candidate: Loop<'_, 'm>, reach: i64) -> Option<Vec<Change<'m>>> {
    let preheader = candidate.preheader()?;
    let mut changes = Vec::new();
    for Stream {
        address,
        mut accesses,
    } in streams_of(candidate)?
    {
        let [start, step] = address.operands()[..] else {
            return None;
        };
        let place = preheader.terminator();
        let (start, step) = (start.expand_before(place)?, step.expand_before(place)?);
        let anchor = anchor_of(&accesses, reach);
        accesses
            .iter_mut()
            .for_each(|(_, offset)| *offset -= anchor);
        changes.push(Change {
            start: add_offset(&Builder::before(place), start, anchor),
            step,
            preheader,
            accesses,
        });
    }
    candidate.forbid_strength_reduction();
    Some(changes)
}

/// `None` unless the loop is one block, whose addresses are all fixed or in a few global streams.
fn streams_of<'a, 'm>(candidate: Loop<'a, 'm>) -> Option<Vec<Stream<'a, 'm>>> {
    let [block] = candidate.blocks()[..] else {
        return None;
    };
    let mut streams: Vec<Stream> = Vec::new();
    for instruction in block.instructions() {
        let Some((pointer, _)) = instruction.accessed() else {
            let has_own_pointer =
                instruction.is_a(Op::LLVMPHI) && instruction.address_space().is_some();
            if has_own_pointer {
                return None;
            }
            continue;
        };
        let address = candidate.analyses().expression_of(pointer);
        if address.is_invariant_in(candidate) {
            continue;
        }
        let is_global = matches!(pointer.address_space(), Some(GLOBAL | CONSTANT));
        if !is_global || address.stepping_loop() != Some(candidate) {
            return None;
        }
        let with_distance = |stream: &Stream| address.constant_distance_from(stream.address);
        let known = streams
            .iter_mut()
            .find_map(|it| Some((with_distance(it)?, it)));
        match known {
            Some((distance, stream)) => stream.accesses.push((instruction, distance.into())),
            None => streams.push(Stream {
                address,
                accesses: vec![(instruction, 0)],
            }),
        }
        if streams.len() > MOST_STREAMS {
            return None;
        }
    }
    (!streams.is_empty()).then_some(streams)
}

/// Where the pointer is to be, so that the most accesses can reach their places from it.
fn anchor_of(accesses: &[(Instruction, i64)], reach: i64) -> i64 {
    let offsets = accesses.iter().map(|&(_, offset)| offset);
    let (least, most) = (
        offsets.clone().min().unwrap_or(0),
        offsets.max().unwrap_or(0),
    );
    // A scalar load reaches further, and only forwards.
    if most - least < reach || !may_differ_by_lane(accesses[0].0) {
        return least;
    }
    least + reach
}

fn may_differ_by_lane(access: Instruction) -> bool {
    let sources = reachable(access.operands(), |value| {
        value
            .as_instruction()
            .into_iter()
            .flat_map(|it| it.operands())
    });
    let mut callees = sources.into_iter().filter_map(|it| it.as_function());
    callees.any(|it| it.name().starts_with("llvm.amdgcn.workitem.id"))
}

fn add_offset<'m>(builder: &Builder<'m>, pointer: Value<'m>, bytes: i64) -> Value<'m> {
    if bytes == 0 {
        return pointer;
    }
    builder.offset_by(
        pointer,
        builder.module().integer_type(64).integer(bytes as u64),
    )
}

impl Change<'_> {
    fn apply(&self) {
        let body = self.accesses[0].0.block();
        let pointer = body.add_recurrence(self.preheader, self.start, |builder, pointer| {
            builder.offset_by(pointer, self.step)
        });
        for &(access, offset) in &self.accesses {
            let index = access.address_index().expect("it is a load or a store");
            access.set_operand(index, add_offset(&Builder::before(access), pointer, offset));
        }
        let instructions: Vec<_> = body.instructions().collect();
        for instruction in instructions.into_iter().rev() {
            let is_address =
                instruction.is_a(Op::LLVMGetElementPtr) || instruction.ty().is_integer();
            if is_address && instruction.is_pure() && instruction.users().next().is_none() {
                instruction.erase();
            }
        }
    }
}
