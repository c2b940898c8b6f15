//! Where control and values go. A block is named by its terminator.

use crate::mlir::{
    bridge::{self, Sink, collect},
    handles::{Op, Value},
};

impl<'e> Op<'e> {
    /// That of its block.
    pub fn terminator(self) -> Self {
        // SAFETY: the operation is alive, and so is the rest of its block.
        unsafe { bridge::mlirHsacoTerminatorBeside(self) }
    }

    pub fn is_terminator(self) -> bool {
        self.terminator() == self
    }

    /// The blocks that it branches to.
    pub fn successors(self) -> Vec<Self> {
        // SAFETY: this only reads, and in valid IR each block has a terminator.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListSuccessors(self, sink) };
        collect(query, |&op| op)
    }

    /// The branches to its block.
    pub fn predecessors(self) -> Vec<Self> {
        // SAFETY: this only reads, and allows for an operation that is in no block.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListPredecessors(self, sink) };
        collect(query, |&op| op)
    }

    /// The function that it calls by name.
    pub fn callee(self) -> Option<Self> {
        self.look_up(self.attribute("callee")?.string())
    }

    /// Whether it touches no memory.
    pub fn has_no_effects(self) -> bool {
        // SAFETY: the operation is alive.
        unsafe { bridge::mlirHsacoHasNoEffects(self) }
    }

    /// Whether it is known not to write through one of its operands.
    pub fn only_reads(self, operand: Value) -> bool {
        // SAFETY: both are alive.
        unsafe { bridge::mlirHsacoOnlyReads(self, operand) }
    }
}

impl<'e> Value<'e> {
    /// The block whose argument it is, and its place among those.
    pub fn as_argument(self) -> Option<(Op<'e>, usize)> {
        let mut index = 0;
        // SAFETY: the value is alive, and so is its block.
        let block = unsafe { bridge::mlirHsacoBlockOfArgument(self, &mut index) };
        block.map(|block| (block, index))
    }

    /// What the branches to its block pass for it, if all of them say so.
    pub fn incoming(self) -> Option<Vec<Self>> {
        let mut is_known = false;
        // SAFETY: this only reads, and allows for a result.
        let query = |sink: Sink<_>| is_known = unsafe { bridge::mlirHsacoListIncoming(self, sink) };
        let values = collect(query, |&value| value);
        is_known.then_some(values)
    }
}
