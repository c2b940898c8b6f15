//! Regions, parameters, symbols and effects, for analyses of a whole program.

use crate::mlir::{
    bridge::{self, Sink, collect},
    handles::{Attribute, Op, Value},
};

impl<'e> Op<'e> {
    /// The first operation of each block in its regions.
    pub fn block_starts(self) -> Vec<Self> {
        // SAFETY: this only reads, and the editor frees nothing while it is borrowed.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListBlockStarts(self, sink) };
        collect(query, |&op| op)
    }

    /// That of one of its regions, not counting those that are empty.
    pub fn region_start(self, index: usize) -> Option<Self> {
        self.block_starts()
            .into_iter()
            .filter(|it| it.is_in_entry_block())
            .nth(index)
    }

    /// For a function that has a body.
    pub fn first_operation(self) -> Self {
        self.block_starts()[0]
    }

    /// The terminators that leave its regions.
    pub fn exits(self) -> Vec<Self> {
        let ends = self.block_starts().into_iter().map(Self::terminator);
        ends.filter(|it| it.successors().is_empty()).collect()
    }

    /// The first operation of its own block.
    pub fn block_start(self) -> Self {
        // SAFETY: the operation is alive, and so is the rest of its block.
        unsafe { bridge::mlirHsacoBlockStartBeside(self) }
    }

    /// Those of its own block.
    pub fn block_arguments(self) -> Vec<Value<'e>> {
        // SAFETY: the operation is alive, and this allows for one that is in no block.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListBlockArguments(self, sink) };
        collect(query, |&value| value)
    }

    /// A function's, without its attributions.
    pub fn parameters(self) -> Vec<Value<'e>> {
        let mut arguments = self.body_arguments();
        // SAFETY: this allows for other operations.
        arguments.truncate(unsafe { bridge::mlirHsacoCountParameters(self) });
        arguments
    }

    /// For a module: each user of one of its symbols, with that symbol. `None` if an operation of
    /// an unknown dialect may hide more.
    pub fn symbol_uses(self) -> Option<Vec<(Self, Self)>> {
        assert!(matches!(self.name(), "builtin.module" | "gpu.module"));
        let mut is_complete = false;
        let query = |sink: Sink<_>| {
            // SAFETY: it is a symbol table, and the editor frees nothing while it is borrowed.
            is_complete = unsafe { bridge::mlirHsacoListSymbolUses(self, sink) }
        };
        let ops = collect(query, |&op| op);
        is_complete.then(|| {
            ops.as_chunks()
                .0
                .iter()
                .map(|&[user, symbol]| (user, symbol))
                .collect()
        })
    }

    /// Each value whose memory it touches, and whether it writes or frees that. `None` if it may
    /// have another effect than to allocate. Those of the operations in it are not included.
    pub fn accesses(self) -> Option<Vec<(Value<'e>, bool)>> {
        let mut accesses = Vec::new();
        for is_write in [false, true] {
            let mut is_known = false;
            let query = |sink: Sink<_>| {
                // SAFETY: this only reads, and gives the operation's own values.
                is_known = unsafe { bridge::mlirHsacoListAccesses(self, is_write, sink) }
            };
            accesses.extend(collect(query, |&value| (value, is_write)));
            if !is_known {
                return None;
            }
        }
        Some(accesses)
    }
}

impl<'e> Value<'e> {
    pub fn has_users(self) -> bool {
        // SAFETY: the value is alive.
        unsafe { bridge::mlirHsacoHasUsers(self) }
    }

    /// The function whose argument or attribution it is, and its place among those.
    pub fn as_parameter(self) -> Option<(Op<'e>, usize)> {
        let (block, index) = self.as_argument()?;
        let function = block
            .parent()
            .filter(|it| it.is_function() && block.is_in_entry_block())?;
        Some((function, index))
    }

    /// The integer or the float that MLIR folds a result to, given those of the operands.
    pub fn fold(
        self,
        constant_of: impl FnMut(Self) -> Option<Attribute<'e>>,
    ) -> Option<Attribute<'e>> {
        let operands: Vec<_> = self
            .definition()?
            .operands()
            .into_iter()
            .map(constant_of)
            .collect();
        // SAFETY: it is a result, and there is an attribute or a null for each operand.
        unsafe { bridge::mlirHsacoFoldResult(self, operands.as_ptr()) }
    }
}
