//! Where a value may be used. The verifier catches most wrong IR later, but these mistakes would
//! make LLVM read or write freed memory first, or trust a cast that does not hold.

use super::{Function, Instruction, Value};
use llvm_sys::{LLVMTypeKind::*, core::*};

impl<'m> Value<'m> {
    /// The function that an instruction, an argument or a block belongs to.
    fn owner(self) -> Option<Function<'m>> {
        if let Some(instruction) = self.as_instruction() {
            return Some(instruction.function());
        }
        if let Some((function, _)) = self.as_argument() {
            return Some(function);
        }
        if !self.is(LLVMIsABasicBlock) {
            return None;
        }
        // SAFETY: it is a block, as checked, and blocks never leave their function.
        let parent = unsafe { LLVMGetBasicBlockParent(LLVMValueAsBasicBlock(self.raw)) };
        self.module.value(parent).as_function()
    }

    /// Panics if each belongs to a function, and not to the same one. A parameter of a function
    /// that has handed its body on counts as belonging to none.
    pub(super) fn assert_same_function_as(self, other: Self) {
        let is_erased = other.as_instruction().is_some_and(Instruction::is_erased);
        if let Some(owner) = self.owner()
            && !is_erased
            && let Some(function) = other.owner().filter(|it| !it.is_declaration())
        {
            assert!(
                owner == function,
                "a value of '{}' cannot be used in '{}'",
                owner.name(),
                function.name()
            );
        }
    }

    /// Panics unless it can be an operand of `user`, or of an instruction beside that. A module
    /// frees its functions one by one, so none may use another's values.
    pub(super) fn assert_usable_at(self, user: Instruction<'m>) {
        let is_special = self.is(LLVMIsAInlineAsm)
            || matches!(
                self.ty().kind(),
                LLVMVoidTypeKind | LLVMMetadataTypeKind | LLVMTokenTypeKind
            );
        assert!(!is_special, "{self} cannot be made an operand");
        assert!(!user.is_erased(), "the instruction was erased");
        self.assert_same_function_as(*user);
    }
}
