//! Blocks' branches, and building code that tests and chooses.

use super::{
    Block, Builder, Function, Global, Instruction, Module, Op, Value, bridge, builder::UNNAMED,
};
use llvm_sys::core::*;

pub use llvm_sys::LLVMIntPredicate as Predicate;

impl<'m> Instruction<'m> {
    pub(crate) fn block(self) -> Block<'m> {
        assert!(!self.is_erased());
        // SAFETY: this is an instruction, and in a block, as checked.
        let raw = unsafe { LLVMGetInstructionParent(self.raw) };
        Block {
            raw,
            module: self.module,
        }
    }

    /// That of an `icmp`.
    pub(crate) fn predicate(self) -> Option<Predicate> {
        // SAFETY: it is an `icmp`, as tested.
        self.is_a(Op::LLVMICmp)
            .then(|| unsafe { LLVMGetICmpPredicate(self.raw) })
    }

    /// A phi's values, each with the block that it comes from.
    pub(crate) fn incoming(self) -> Vec<(Value<'m>, Block<'m>)> {
        assert!(self.is_a(Op::LLVMPHI));
        let block = |index| Block {
            // SAFETY: it is a phi, as checked, which has a block for each operand.
            raw: unsafe { LLVMGetIncomingBlock(self.raw, index) },
            module: self.module,
        };
        self.operands().zip((0..).map(block)).collect()
    }

    /// Whether it goes on, with no effect on memory, whatever the other work-items do.
    pub(crate) fn is_pure(self) -> bool {
        // SAFETY: this is an instruction.
        unsafe { bridge::mlirHsacoIsPure(self.raw) }
    }

    /// Makes a block that runs just before it if `condition` holds, and returns that block's end.
    pub(crate) fn insert_if(self, condition: Value<'m>) -> Self {
        assert!(!self.is_a(Op::LLVMPHI) && condition.ty().integer_bits() == Some(1));
        condition.assert_usable_at(self);
        // SAFETY: a block can be split there, and the condition is a bit, as checked.
        Self(
            self.module
                .value(unsafe { bridge::mlirHsacoInsertIf(condition.raw, self.raw) }),
        )
    }
}

impl<'m> Block<'m> {
    /// Its last instruction. The function is valid, so it has one.
    pub(crate) fn terminator(self) -> Instruction<'m> {
        // SAFETY: this is a block.
        Instruction(
            self.module
                .value(unsafe { LLVMGetBasicBlockTerminator(self.raw) }),
        )
    }

    /// The blocks that may branch to it, once for each edge.
    pub(crate) fn predecessors(self) -> Vec<Self> {
        // SAFETY: this is a block.
        let label = self
            .module
            .value(unsafe { LLVMBasicBlockAsValue(self.raw) });
        label.consumers().map(Instruction::block).collect()
    }

    /// Its branch's condition, and where it goes if that holds and if not.
    pub(crate) fn condition(self) -> Option<(Value<'m>, [Self; 2])> {
        let (end, ways) = (self.terminator(), self.successors().try_into().ok()?);
        // SAFETY: it is a `br` with two targets, as tested.
        let condition = (end.opcode() == "br").then(|| unsafe { LLVMGetCondition(end.raw) })?;
        Some((self.module.value(condition), ways))
    }

    /// Has its branch always go one way. The other edge stays.
    pub(crate) fn fix_condition(self, holds: bool) {
        assert!(self.condition().is_some());
        let bit = self.module.integer_type(1).integer(holds.into());
        // SAFETY: it ends with a `br` that has a condition, as checked.
        unsafe { LLVMSetCondition(self.terminator().raw, bit.raw) }
    }
}

impl<'m> Block<'m> {
    /// For a loop of this one block: a phi that is `start` on the way in from `preheader`, and what
    /// `step` makes of it on each later iteration.
    pub(crate) fn add_recurrence(
        self,
        preheader: Self,
        start: Value<'m>,
        step: impl FnOnce(&Builder<'m>, Value<'m>) -> Value<'m>,
    ) -> Value<'m> {
        let first = self.instructions().next().expect("it has a terminator");
        let builder = Builder::before(first);
        // SAFETY: a phi can have the type of any operand, and this is the block's start.
        let phi = unsafe { LLVMBuildPhi(builder.at(), start.ty().raw, UNNAMED) };
        let next = step(&Builder::before(self.terminator()), self.module.value(phi));
        assert!(next.ty() == start.ty());
        let mut values = [builder.operand(start), builder.operand(next)];
        let mut blocks = [preheader.as_raw(), self.as_raw()];
        // SAFETY: it is a phi of the values' type, as checked, and both arrays have two entries.
        unsafe { LLVMAddIncoming(phi, values.as_mut_ptr(), blocks.as_mut_ptr(), 2) };
        self.module.value(phi)
    }
}

impl<'m> Builder<'m> {
    pub(crate) fn compare(&self, predicate: Predicate, left: Value, right: Value) -> Value<'m> {
        assert!(left.ty().is_integer() && left.ty() == right.ty());
        let (left, right) = (self.operand(left), self.operand(right));
        // SAFETY: they are integers of one type, as checked.
        self.module
            .value(unsafe { LLVMBuildICmp(self.at(), predicate, left, right, UNNAMED) })
    }

    pub(crate) fn select(&self, condition: Value, if_true: Value, if_false: Value) -> Value<'m> {
        assert!(condition.ty().integer_bits() == Some(1) && if_true.ty() == if_false.ty());
        let [condition, if_true, if_false] =
            [condition, if_true, if_false].map(|it| self.operand(it));
        // SAFETY: a bit chooses between two of one type, as checked.
        self.module
            .value(unsafe { LLVMBuildSelect(self.at(), condition, if_true, if_false, UNNAMED) })
    }

    /// The same value, or any one value if it is poison.
    pub(crate) fn freeze(&self, value: Value<'m>) -> Value<'m> {
        if value.as_integer().is_some() {
            return value;
        }
        // SAFETY: any operand can be frozen.
        self.module
            .value(unsafe { LLVMBuildFreeze(self.at(), self.operand(value), UNNAMED) })
    }
}

impl<'m> Function<'m> {
    /// A copy under another name, which nothing uses.
    pub(crate) fn copy(self) -> Self {
        assert!(!self.is_declaration());
        // SAFETY: it is a function with a body, as checked.
        Self(Global(
            self.module
                .value(unsafe { bridge::mlirHsacoCopyFunction(self.raw) }),
        ))
    }
}

impl Module {
    /// Makes an alias of a function a copy of that function.
    pub(crate) fn replace_alias_by_copy(&mut self, name: &str) {
        self.sweep();
        let alias = self.global(name).expect("the module has it");
        let copy = alias.aliased_function().expect("it names one").copy();
        assert!(alias.is_alias() && alias.ty() == copy.ty());
        // SAFETY: the two have one type, and the exclusive borrow proves that no handle is left.
        unsafe { bridge::mlirHsacoReplaceAlias(alias.raw, copy.raw) }
    }

    /// Has a function's copy take its name, its uses and its place.
    pub(crate) fn replace_function(&mut self, name: &str, copy: &str) {
        self.sweep();
        let [old, copy] = [name, copy].map(|it| self.function(it).expect("the module has both"));
        assert!(old != copy && old.value_type() == copy.value_type());
        // SAFETY: the two have one type, and the exclusive borrow proves that no handle is left.
        unsafe { bridge::mlirHsacoReplaceFunction(old.raw, copy.raw) }
    }
}
