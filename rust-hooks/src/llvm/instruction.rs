//! Instructions of every kind. `call.rs` and `access.rs` have what is particular to some.

use super::{Function, Global, Op, Value, bridge, value::subclass};
use llvm_sys::{core::*, *};
use std::{ffi::CStr, slice};

subclass! {
    /// An instruction.
    Instruction: Value
}

/// Fast-math flags.
pub enum FastMath {}

impl FastMath {
    pub const APPROXIMATE: u32 = LLVMFastMathApproxFunc;
    pub const CONTRACT: u32 = LLVMFastMathAllowContract;
    pub const FINITE: u32 = LLVMFastMathNoNaNs | LLVMFastMathNoInfs;
    pub const NO_NANS: u32 = LLVMFastMathNoNaNs;
    pub const NO_SIGNED_ZEROS: u32 = LLVMFastMathNoSignedZeros;
    pub const UNSAFE: u32 =
        LLVMFastMathAllowReassoc | LLVMFastMathAllowReciprocal | LLVMFastMathApproxFunc;
}

impl<'m> Instruction<'m> {
    /// Its opcode as LLVM's text spells it, such as `fadd` or `call`.
    pub fn opcode(self) -> &'static str {
        // SAFETY: this is an instruction, and opcodes' names are literals.
        let name = unsafe { CStr::from_ptr(bridge::mlirHsacoOpcodeName(self.raw)) };
        name.to_str().expect("opcodes are ASCII")
    }

    /// The function that it is in.
    ///
    /// # Panics
    /// If it was erased.
    pub fn function(self) -> Function<'m> {
        assert!(!self.is_erased(), "the instruction was erased");
        // SAFETY: it is in a block, as checked, and blocks never leave their function.
        let raw = unsafe { LLVMGetBasicBlockParent(LLVMGetInstructionParent(self.raw)) };
        Function(Global(self.module.value(raw)))
    }

    /// The next instruction in its block.
    pub fn next(self) -> Option<Self> {
        if self.is_erased() {
            return None;
        }
        // SAFETY: it is in a block, as checked.
        let next = unsafe { LLVMGetNextInstruction(self.raw) };
        self.module.optional(next).map(Self)
    }

    pub(crate) fn previous(self) -> Option<Self> {
        assert!(!self.is_erased());
        // SAFETY: it is in a block, as checked.
        let previous = unsafe { LLVMGetPreviousInstruction(self.raw) };
        self.module.optional(previous).map(Self)
    }

    /// Replaces one operand.
    ///
    /// # Panics
    /// If there is no such operand, or the value has another type or cannot be used here.
    pub fn set_operand(self, index: usize, value: impl Into<Value<'m>>) {
        let (old, new) = (self.operand(index).ty(), value.into());
        assert!(old == new.ty(), "cannot replace a {old} by a {}", new.ty());
        // LLVM takes a call to an intrinsic to have the arguments that the intrinsic needs.
        let is_callee = self.is_call() && index + 1 == self.operand_count();
        if is_callee && let Some(callee) = new.as_function() {
            let fits = callee.value_type() == self.call_signature().1;
            assert!(
                fits || !callee.is_intrinsic(),
                "'{}' does not fit this call",
                callee.name()
            );
        }
        self.set_operand_of_any_type(index, new);
    }

    /// Takes it out of its function. Any uses that are left become poison.
    pub fn erase(self) {
        if self.is_erased() {
            return;
        }
        self.replace_uses_with_poison();
        // SAFETY: it is in a block, as checked. It stays allocated until the sweep.
        unsafe { LLVMInstructionRemoveFromParent(self.raw) };
        self.module.erased.borrow_mut().insert(self.raw);
    }

    pub(crate) fn replace_with(self, value: Value<'m>) {
        self.replace_uses_with(value);
        self.erase();
    }

    pub(crate) fn is_erased(self) -> bool {
        // SAFETY: this is an instruction.
        unsafe { LLVMGetInstructionParent(self.raw) }.is_null()
    }

    /// The caller makes the rest of the instruction agree with the new type.
    pub(crate) fn set_operand_of_any_type(self, index: usize, value: Value<'m>) {
        assert!(index < self.operand_count(), "there is no operand {index}");
        value.assert_usable_at(self);
        // SAFETY: the operand exists, and the value is of this module and can be used here.
        unsafe { LLVMSetOperand(self.raw, index as u32, self.module.own(value)) }
    }

    pub(crate) fn is_a(self, op: Op) -> bool {
        self.op() == Some(op)
    }

    /// Whether it is an `add` that may overflow as a signed number.
    pub(crate) fn is_wrapping_sum(self) -> bool {
        // SAFETY: an `add` has this flag.
        self.is_a(Op::LLVMAdd) && unsafe { LLVMGetNSW(self.raw) } == 0
    }

    /// The path of an `extractvalue`.
    pub(crate) fn indices(self) -> Vec<u32> {
        assert!(self.is_a(Op::LLVMExtractValue));
        // SAFETY: an `extractvalue` has that many indices, and at least one.
        let indices = unsafe {
            let count = LLVMGetNumIndices(self.raw) as usize;
            slice::from_raw_parts(LLVMGetIndices(self.raw), count)
        };
        indices.to_vec()
    }

    fn takes_fast_math(self) -> bool {
        // SAFETY: it takes any value.
        unsafe { LLVMCanValueUseFastMathFlags(self.raw) != 0 }
    }

    /// Its fast-math flags. An instruction that cannot have any has none.
    pub(crate) fn fast_math(self) -> u32 {
        if !self.takes_fast_math() {
            return 0;
        }
        // SAFETY: it can have them, as checked.
        unsafe { LLVMGetFastMathFlags(self.raw) }
    }

    /// Does nothing to an instruction that cannot have fast-math flags.
    pub(crate) fn set_fast_math(self, flags: u32) {
        if self.takes_fast_math() {
            // SAFETY: it can have them, as checked.
            unsafe { bridge::mlirHsacoReplaceFastMathFlags(self.raw, flags) }
        }
    }
}
