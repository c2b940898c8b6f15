//! What LLVM can prove of a function's values.

use super::{Block, Function, Instruction, Machine, Value, bridge};
use std::{ffi::c_void, marker::PhantomData};

pub use bridge::BitFacts;

/// LLVM's analyses of one valid function. While it lives, new instructions are the only change that
/// the function may get.
pub struct Facts<'m> {
    raw: *mut c_void,
    function: Function<'m>,
    machine: PhantomData<&'m Machine>,
}

impl<'m> Facts<'m> {
    pub fn of(function: Function<'m>, machine: &'m Machine) -> Self {
        assert!(!function.is_declaration());
        Self {
            // SAFETY: it is a function with a body, as checked, and the machine outlives this.
            raw: unsafe { bridge::mlirHsacoAnalyzeValues(function.raw, machine.raw) },
            function,
            machine: PhantomData,
        }
    }

    /// What holds of an integer, or of every lane of a vector, where `user` is.
    pub fn bits(&self, value: Value<'m>, user: Instruction<'m>) -> BitFacts {
        assert!(value.ty().scalar().is_integer() && user.function() == self.function);
        // SAFETY: it is an integer, and the user is in this function, as checked.
        unsafe { bridge::mlirHsacoKnownBits(self.raw, value.raw, user.raw) }
    }

    /// The same for each lane by itself. A scalar has one.
    pub fn bits_of_lanes(&self, value: Value<'m>, user: Instruction<'m>) -> Vec<BitFacts> {
        let Some(lanes) = value.ty().lanes() else {
            return vec![self.bits(value, user)];
        };
        assert!(value.ty().scalar().is_integer() && user.function() == self.function);
        // SAFETY: it is a vector of integers, and the user is in this function, as checked.
        let of_lane =
            |lane| unsafe { bridge::mlirHsacoKnownBitsOfLane(self.raw, value.raw, lane, user.raw) };
        (0..lanes).map(of_lane).collect()
    }

    /// Whether a wave's lanes may differ in it. This does not know of new instructions.
    pub fn is_divergent(&self, value: Value<'m>) -> bool {
        // SAFETY: LLVM only looks the value up.
        !value.is_constant() && unsafe { bridge::mlirHsacoIsDivergent(self.raw, value.raw) }
    }

    /// Whether a wave's lanes may leave the block by different ways.
    pub fn has_divergent_branch(&self, block: Block<'m>) -> bool {
        // SAFETY: LLVM only looks the block up.
        unsafe { bridge::mlirHsacoHasDivergentBranch(self.raw, block.raw) }
    }

    /// Whether LLVM expects it to take no time.
    pub fn is_free(&self, instruction: Instruction<'m>) -> bool {
        assert!(instruction.function() == self.function);
        // SAFETY: it is an instruction of this function, as checked.
        unsafe { bridge::mlirHsacoIsFree(self.raw, instruction.raw) }
    }
}

impl Drop for Facts<'_> {
    fn drop(&mut self) {
        // SAFETY: this is its one owner.
        unsafe { bridge::mlirHsacoDisposeValues(self.raw) }
    }
}

impl BitFacts {
    /// The bits that hold it as an unsigned number.
    pub fn unsigned(self) -> u32 {
        self.width - self.leading_zeros
    }

    /// The bits that hold it as a signed number.
    pub fn signed(self) -> u32 {
        self.width - self.sign_bits.max(self.leading_zeros) + 1
    }

    pub fn may_be_negative(self) -> bool {
        self.leading_zeros == 0
    }
}
