//! What a workaround may ask about the function that it is in.

use crate::{
    config::Target,
    llvm::{BitFacts, Block, Facts, Function, Instruction, Loops, Machine, Position},
};
use std::{
    cell::{OnceCell, RefCell},
    collections::HashMap,
};

/// Each workaround gets its own, so it sees the function as the one before it left it.
pub struct Context<'m> {
    pub target: &'m Target,
    pub function: Function<'m>,
    machine: &'m Machine,
    facts: OnceCell<Facts<'m>>,
    loops: OnceCell<Loops<'m>>,
    findings: RefCell<HashMap<&'static str, bool>>,
}

impl<'m> Context<'m> {
    pub fn new(function: Function<'m>, target: &'m Target, machine: &'m Machine) -> Self {
        Self {
            target,
            function,
            machine,
            facts: OnceCell::new(),
            loops: OnceCell::new(),
            findings: RefCell::default(),
        }
    }

    pub fn facts(&self) -> &Facts<'m> {
        self.facts
            .get_or_init(|| Facts::of(self.function, self.machine))
    }

    pub fn loops(&self) -> &Loops<'m> {
        self.loops.get_or_init(|| Loops::of(self.function))
    }

    /// Whether any instruction of the function passes the test of this name. It looks only once.
    pub fn has_any(&self, name: &'static str, test: impl Fn(Instruction<'m>) -> bool) -> bool {
        let search = || self.function.instructions().any(test);
        *self
            .findings
            .borrow_mut()
            .entry(name)
            .or_insert_with(search)
    }

    /// What is known of one operand's bits, in every lane.
    pub fn bits(&self, user: Instruction<'m>, index: usize) -> BitFacts {
        self.facts().bits(user.operand(index), user)
    }

    /// What is known of the first two operands' bits, lane by lane.
    pub fn bits_of_lanes(&self, user: Instruction<'m>) -> Vec<(BitFacts, BitFacts)> {
        let of = |index| self.facts().bits_of_lanes(user.operand(index), user);
        of(0).into_iter().zip(of(1)).collect()
    }

    pub fn is_back_edge(&self, from: Block<'m>, to: Block<'m>) -> bool {
        let nest = self.loops().around(to);
        nest.is_some_and(|it| it.header() == to && it.contains(from))
    }

    pub fn function_has(&self, attribute: &str) -> bool {
        self.function.has(Position::Function, attribute)
    }

    /// Whether the back end runs its optimisations on the function.
    pub fn is_optimized(&self) -> bool {
        self.machine.back_end_level() > 0 && !self.function_has("optnone")
    }
}
