//! Moves an accumulator to a stack slot for the length of its loop. LLVM makes a register of that.
//!
//! Memory is read only if the loop would have read it, and written only if the loop would have. Two
//! flags see to that, and they fold away where the loop always does both.

use super::accumulators::{Accumulator, always_runs, loops_from};
use crate::llvm::{Block, Builder, Instruction, Loop, Loops, Module, Op, Predicate, Type, Value};

/// An accumulator, in terms that outlast the versioning of its nest.
pub struct Candidate<'m> {
    header: Block<'m>,
    /// Computed before the loop.
    address: Value<'m>,
    ty: Type<'m>,
    accesses: Vec<Instruction<'m>>,
}

impl<'m> Candidate<'m> {
    pub fn new(accumulator: &Accumulator<'_, 'm>) -> Option<Self> {
        let (first, around) = (accumulator.own[0], accumulator.around);
        Some(Self {
            header: around.header(),
            address: first
                .address
                .expand_before(around.preheader()?.terminator())?,
            ty: first.ty,
            accesses: accumulator.own.iter().map(|it| it.instruction).collect(),
        })
    }
}

/// The instructions that the new code goes before.
pub struct Promotion<'m> {
    candidate: Candidate<'m>,
    entry: Instruction<'m>,
    /// From each of these on, a load of the loop is sure to come.
    reads: Vec<Instruction<'m>>,
    exit: Instruction<'m>,
}

pub fn prepare<'m>(loops: &Loops<'m>, candidate: Candidate<'m>) -> Promotion<'m> {
    const KEPT: &str = "versioning keeps a loop's form";
    let around = loops.around(candidate.header).expect(KEPT);
    // LLVM 22's back end crashes on the sum of a vector of bytes' products.
    if candidate.ty.size() == 1 {
        let inner = candidate
            .accesses
            .iter()
            .flat_map(|it| loops_from(it.block(), around));
        inner.for_each(Loop::forbid_vectorizing);
    }
    let mut reads = Vec::new();
    for &load in candidate.accesses.iter().filter(|it| it.is_a(Op::LLVMLoad)) {
        let mut outwards = loops_from(load.block(), around).into_iter().rev();
        let outermost = outwards.find(|&it| always_runs(load.block(), it));
        let preheader = outermost.and_then(|it| it.preheader());
        let place = preheader.map_or(load, Block::terminator);
        if !reads.contains(&place) {
            reads.push(place);
        }
    }
    let mut after = around.exit().expect(KEPT).instructions();
    Promotion {
        entry: around.preheader().expect(KEPT).terminator(),
        reads,
        exit: after.find(|it| !it.is_a(Op::LLVMPHI)).expect(KEPT),
        candidate,
    }
}

struct Slots<'m> {
    value: Value<'m>,
    /// Whether `value` has been loaded or stored.
    is_known: Value<'m>,
    is_changed: Value<'m>,
}

pub fn apply<'m>(module: &'m Module, promotions: &[Promotion<'m>]) {
    let slots: Vec<_> = promotions.iter().map(|it| Slots::new(module, it)).collect();
    // One loop's exit may be the next one's entry, so what is written back comes first.
    for (promotion, slots) in promotions.iter().zip(&slots) {
        write_back(module, promotion, slots);
    }
    for (promotion, slots) in promotions.iter().zip(&slots) {
        redirect(module, promotion, slots);
    }
}

impl<'m> Slots<'m> {
    fn new(module: &'m Module, promotion: &Promotion<'m>) -> Self {
        let first = promotion.entry.function().instructions().next();
        let builder = Builder::before(first.expect("the function has a body"));
        let slot =
            |ty: Type| builder.alloca(ty, module.integer_type(32).integer(1), ty.alignment());
        Self {
            value: slot(promotion.candidate.ty),
            is_known: slot(module.integer_type(1)),
            is_changed: slot(module.integer_type(1)),
        }
    }
}

impl Candidate<'_> {
    fn alignment(&self) -> u32 {
        let stated = self.accesses.iter().filter_map(|it| it.alignment());
        stated.min().unwrap_or(1)
    }
}

fn write_back<'m>(module: &'m Module, promotion: &Promotion<'m>, slots: &Slots<'m>) {
    let Promotion {
        candidate, exit, ..
    } = promotion;
    let is_changed = Builder::before(*exit).load(module.integer_type(1), slots.is_changed, 1);
    let builder = Builder::before(exit.insert_if(is_changed));
    let value = builder.load(candidate.ty, slots.value, 1);
    builder.store(value, candidate.address, candidate.alignment());
}

fn redirect<'m>(module: &'m Module, promotion: &Promotion<'m>, slots: &Slots<'m>) {
    let (candidate, bit) = (&promotion.candidate, module.integer_type(1));
    let [no, yes] = [0, 1].map(|it| bit.integer(it));
    for flag in [slots.is_known, slots.is_changed] {
        Builder::before(promotion.entry).store(no, flag, 1);
    }
    for &place in &promotion.reads {
        let builder = Builder::before(place);
        let is_unknown = builder.compare(
            Predicate::LLVMIntEQ,
            builder.load(bit, slots.is_known, 1),
            no,
        );
        let builder = Builder::before(place.insert_if(is_unknown));
        let value = builder.load(candidate.ty, candidate.address, candidate.alignment());
        builder.store(value, slots.value, 1);
        Builder::before(place).store(yes, slots.is_known, 1);
    }
    for &access in &candidate.accesses {
        access.set_memory_operand(access.address_index().expect("it has one"), slots.value);
        access.limit_alignment(1);
        if access.is_a(Op::LLVMStore) {
            for flag in [slots.is_known, slots.is_changed] {
                Builder::before(access).store(yes, flag, 1);
            }
        }
    }
}
