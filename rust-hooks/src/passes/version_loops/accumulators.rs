//! What a nest does to memory, and which of that could stay in a register.

use crate::{
    analysis::float_freedom::may_fold_differently,
    llvm::{
        Block, Expression, Function, Instruction, Loop, Op, Type,
        address_space::{FLAT, GLOBAL, LDS, SCRATCH, is_constant},
    },
    support::reachable,
};
use std::iter;

/// A test costs about as much as so many stores.
const LEAST_ITERATIONS: u64 = 8;

/// A load or a store.
#[derive(Clone, Copy)]
pub struct Access<'a, 'm> {
    pub instruction: Instruction<'m>,
    pub address: Expression<'a, 'm>,
    pub space: u32,
    pub ty: Type<'m>,
}

/// A place that a loop stores to again and again.
pub struct Accumulator<'a, 'm> {
    /// The outermost loop of the nest in which its address stays the same.
    pub around: Loop<'a, 'm>,
    /// Those of that place, in that loop.
    pub own: Vec<Access<'a, 'm>>,
    /// The rest of that loop's.
    pub others: Vec<Access<'a, 'm>>,
    /// The most times that the store runs in it.
    pub iterations: u64,
}

impl Access<'_, '_> {
    pub fn is_same_place(&self, other: &Self) -> bool {
        self.address == other.address && self.ty == other.ty
    }

    fn is_store(&self) -> bool {
        self.instruction.is_a(Op::LLVMStore)
    }
}

/// `None` if it does anything else that another work-item could notice, or that could notice memory.
pub fn accesses_of<'a, 'm>(nest: Loop<'a, 'm>) -> Option<Vec<Access<'a, 'm>>> {
    let mut accesses = Vec::new();
    for instruction in nest.instructions() {
        if let Some((address, ty)) = instruction.accessed() {
            if !instruction.is_plain_access() || ty.is_scalable() {
                return None;
            }
            accesses.push(Access {
                instruction,
                address: nest.analyses().expression_of(address),
                space: address.address_space()?,
                ty,
            });
        } else if !is_harmless(instruction) || may_fold_differently(instruction) {
            return None;
        }
    }
    Some(accesses)
}

fn is_harmless(instruction: Instruction) -> bool {
    match instruction.callee() {
        Some(callee) if !callee.is_declaration() => {
            // The libraries call all of their functions convergent, so this goes by the bodies.
            let takes_pointer = instruction
                .arguments()
                .any(|it| it.address_space().is_some());
            let functions = reachable([callee], |it| {
                it.instructions().filter_map(Instruction::callee)
            });
            let mut all = functions.into_iter().flat_map(Function::instructions);
            !takes_pointer && all.all(keeps_to_itself)
        }
        _ => is_inert(instruction),
    }
}

/// For an instruction of a called function, which may have a stack and tables.
fn keeps_to_itself(instruction: Instruction) -> bool {
    if let Some((address, _)) = instruction.accessed() {
        let is_private = |space| space == SCRATCH || is_constant(space);
        return instruction.is_plain_access() && address.address_space().is_some_and(is_private);
    }
    instruction.callee().is_some_and(|it| !it.is_declaration()) || is_inert(instruction)
}

fn is_inert(instruction: Instruction) -> bool {
    let is_hint = instruction.is_lifetime_marker() || instruction.calls_intrinsic("llvm.assume");
    is_hint || instruction.is_pure()
}

pub fn find<'a, 'm>(nest: Loop<'a, 'm>, accesses: &[Access<'a, 'm>]) -> Vec<Accumulator<'a, 'm>> {
    let mut found: Vec<Accumulator> = Vec::new();
    for store in accesses.iter().filter(|it| it.is_store()) {
        let is_known = |it: &Accumulator| {
            it.own
                .iter()
                .any(|own| own.instruction == store.instruction)
        };
        if found.iter().any(is_known)
            || store.ty.is_aggregate()
            || !matches!(store.space, FLAT | GLOBAL | LDS)
        {
            continue;
        }
        let block = store.instruction.block();
        let mut loops = loops_from(block, nest);
        loops.retain(|&it| store.address.is_invariant_in(it));
        while loops
            .last()
            .is_some_and(|it| it.preheader().is_none() || it.exit().is_none())
        {
            loops.pop();
        }
        let Some(&around) = loops.last() else {
            continue;
        };
        let within = accesses
            .iter()
            .filter(|it| around.contains(it.instruction.block()));
        let (own, others): (Vec<Access>, _) = within.partition(|it| it.is_same_place(store));
        // A store that is only sometimes made, with no load, is a flag or a search's result.
        let accumulates = own.iter().any(|it| !it.is_store()) || always_runs(block, loops[0]);
        let iterations = most_iterations(&loops);
        if accumulates && iterations >= LEAST_ITERATIONS {
            found.push(Accumulator {
                around,
                own,
                others,
                iterations,
            });
        }
    }
    found
}

/// Those around a block, from the innermost to `outermost`.
pub fn loops_from<'a, 'm>(block: Block<'m>, outermost: Loop<'a, 'm>) -> Vec<Loop<'a, 'm>> {
    let innermost = outermost.analyses().around(block);
    iter::successors(innermost, |&it| it.parent().filter(|_| it != outermost)).collect()
}

/// Whether there is no way through the loop that misses the block.
pub fn always_runs<'m>(block: Block<'m>, around: Loop<'_, 'm>) -> bool {
    let onwards = |from: Block<'m>| {
        if from == block || !around.contains(from) {
            return Vec::new();
        }
        match from.condition() {
            Some((condition, ways)) if condition.as_integer().is_some() => {
                vec![ways[usize::from(condition.as_integer() == Some(0))]]
            }
            _ => from.successors(),
        }
    };
    let reached = reachable([around.header()], onwards);
    reached.into_iter().all(|it| around.contains(it))
}

fn most_iterations(loops: &[Loop]) -> u64 {
    let of_one = |it: &Loop| match it.back_edge_count().and_then(Expression::signed_range) {
        Some((0.., most)) => most as u64 + 1,
        _ => u64::MAX,
    };
    loops.iter().map(of_one).fold(1, u64::saturating_mul)
}
