//! Chooses the nests and their accumulators, and builds each nest's test.

use super::{
    accumulators::{self, Access, Accumulator, loops_from},
    overlap::{self, Overlap},
    promote::Candidate,
    ranges::Ranges,
};
use crate::llvm::{Block, Loop, Loops, Module, Predicate, Value};

/// These bound what one nest adds: in registers, and in code before it and beside it.
const MOST_REGISTERS: u64 = 16;
const MOST_TESTS: usize = 48;
const MOST_INSTRUCTIONS: usize = 1000;
/// Without its stores, LLVM would unroll a nest whole and then load all of its inputs at once.
const MOST_UNROLLED_ITERATIONS: u64 = 32;

pub struct Plan<'m> {
    pub header: Block<'m>,
    pub stays_rolled: bool,
    /// `None` if nothing can overlap, so that no copy is needed.
    pub test: Option<Value<'m>>,
    /// The branches that the test decides, and whether their conditions then hold.
    pub guards: Vec<(Block<'m>, bool)>,
    pub accumulators: Vec<Candidate<'m>>,
}

type Pair<'a, 'm> = (Access<'a, 'm>, Access<'a, 'm>);

/// For the outermost loops that can have one, so that each test runs as seldom as may be.
pub fn for_function<'m>(module: &'m Module, loops: &Loops<'m>) -> Vec<Plan<'m>> {
    let all = loops.all();
    let mut pending: Vec<_> = all.iter().filter(|it| it.parent().is_none()).collect();
    let mut plans = Vec::new();
    while let Some(&nest) = pending.pop() {
        match for_nest(module, nest) {
            Some(plan) => plans.push(plan),
            None if nest.is_innermost() => {}
            None => pending.extend(all.iter().filter(|it| it.parent() == Some(nest))),
        }
    }
    plans
}

fn for_nest<'m>(module: &'m Module, nest: Loop<'_, 'm>) -> Option<Plan<'m>> {
    let place = nest.exit().and(nest.preheader())?.terminator();
    if nest.instructions().count() > MOST_INSTRUCTIONS {
        return None;
    }
    let accesses = accumulators::accesses_of(nest)?;
    let found = accumulators::find(nest, &accesses);
    let has_own = found.iter().any(|it| it.around == nest);
    let (mut chosen, mut pairs, mut registers) = (Vec::new(), Vec::new(), 0);
    for accumulator in &found {
        let needed = accumulator.own[0].ty.size().div_ceil(4);
        let can_be_tested = |more: &Vec<_>| {
            // A trial, whose code nothing will use.
            let mut trial = Ranges::new(module, nest, place);
            pairs.len() + more.len() <= MOST_TESTS && require_all(more, &mut trial).is_some()
        };
        if registers + needed <= MOST_REGISTERS
            && let Some(more) = pairs_to_test(accumulator, &pairs, nest).filter(can_be_tested)
            && let Some(candidate) = Candidate::new(accumulator)
        {
            registers += needed;
            pairs.extend(more);
            chosen.push(candidate);
        } else if !has_own {
            // A test before an inner loop may succeed where this one cannot be had.
            return None;
        }
    }
    if chosen.is_empty() {
        return None;
    }
    let mut ranges = Ranges::new(module, nest, place);
    require_all(&pairs, &mut ranges)?;
    let guards = if pairs.is_empty() {
        Vec::new()
    } else {
        require_inner_loops_to_run(&found, &mut ranges)
    };
    Some(Plan {
        header: nest.header(),
        guards,
        stays_rolled: !nest.is_innermost()
            && found
                .iter()
                .any(|it| it.iterations > MOST_UNROLLED_ITERATIONS),
        test: (!pairs.is_empty()).then(|| ranges.into_test()),
        accumulators: chosen,
    })
}

/// Else each iteration would have to ask whether an accumulator has been loaded yet.
fn require_inner_loops_to_run<'a, 'm>(
    accumulators: &[Accumulator<'a, 'm>],
    ranges: &mut Ranges<'a, 'm>,
) -> Vec<(Block<'m>, bool)> {
    let mut guards = Vec::new();
    let Some((first, rest)) = accumulators.split_first() else {
        return guards;
    };
    let loops_of = |it: &Accumulator<'a, 'm>| loops_from(it.own[0].instruction.block(), it.around);
    // Only those that all have: one's loop may well be empty while another's is long.
    let mut shared = loops_of(first);
    shared.retain(|it| rest.iter().all(|other| loops_of(other).contains(it)));
    let preheaders: Vec<_> = shared.iter().filter_map(|it| it.preheader()).collect();
    for block in first.around.blocks() {
        if let Some((condition, ways)) = block.condition()
            && let Some(way) = ways.iter().position(|it| preheaders.contains(it))
            && let Some(value) = ranges.invariant(first.around.analyses().expression_of(condition))
        {
            let holds = way == 0;
            ranges.require(
                Predicate::LLVMIntEQ,
                value,
                value.ty().integer(holds.into()),
            );
            guards.push((block, holds));
        }
    }
    guards
}

/// Those that are not among `earlier` yet. `None` if there is one that no test can tell.
fn pairs_to_test<'a, 'm>(
    accumulator: &Accumulator<'a, 'm>,
    earlier: &[Pair<'a, 'm>],
    nest: Loop<'a, 'm>,
) -> Option<Vec<Pair<'a, 'm>>> {
    let mut pairs: Vec<Pair> = Vec::new();
    // Each with each, since accesses of one place may differ in their metadata.
    for other in &accumulator.others {
        for own in &accumulator.own {
            let is_this = |(one, two): &Pair| {
                one.is_same_place(own) && two.is_same_place(other)
                    || one.is_same_place(other) && two.is_same_place(own)
            };
            match overlap::between(own, other, nest) {
                Overlap::Unknown => return None,
                Overlap::Testable if !earlier.iter().chain(&pairs).any(is_this) => {
                    pairs.push((*own, *other))
                }
                _ => {}
            }
        }
    }
    Some(pairs)
}

fn require_all<'a, 'm>(pairs: &[Pair<'a, 'm>], ranges: &mut Ranges<'a, 'm>) -> Option<()> {
    pairs
        .iter()
        .try_for_each(|(one, other)| overlap::require_apart(one, other, ranges))
}
