//! Instructions that allocate, address or access memory.

use super::{Instruction, Op, Type, Value, bridge};
use llvm_sys::{LLVMGEPFlagNUSW, core::*};

impl<'m> Instruction<'m> {
    /// Which operand is the address of a load, a store or an atomic.
    pub(crate) fn address_index(self) -> Option<usize> {
        match self.op()? {
            Op::LLVMLoad | Op::LLVMAtomicRMW | Op::LLVMAtomicCmpXchg => Some(0),
            Op::LLVMStore => Some(1),
            _ => None,
        }
    }

    /// The address of a load or a store, and the type that is there.
    pub(crate) fn accessed(self) -> Option<(Value<'m>, Type<'m>)> {
        match self.op()? {
            Op::LLVMLoad => Some((self.operand(0), self.ty())),
            Op::LLVMStore => Some((self.operand(1), self.operand(0).ty())),
            _ => None,
        }
    }

    /// Gives an access or a memory intrinsic an address, which may be in another space.
    pub(crate) fn set_memory_operand(self, index: usize, address: Value<'m>) {
        self.set_operand_of_any_type(index, address);
        let Some(name) = self.intrinsic_name() else {
            return;
        };
        // It is overloaded on its addresses and its length.
        let mut overloads = vec![self.operand(0).ty()];
        if self.is_memory_copy() {
            overloads.push(self.operand(1).ty());
        }
        overloads.push(self.operand(2).ty());
        self.set_callee(self.module.intrinsic(&name, &overloads));
    }

    /// Whether it is `memcpy`, `memmove` or `memset`, which write through operand 0.
    pub(crate) fn is_memory_intrinsic(self) -> bool {
        self.is(LLVMIsAMemIntrinsic)
    }

    pub(crate) fn is_memory_copy(self) -> bool {
        self.is(LLVMIsAMemCpyInst) || self.is(LLVMIsAMemMoveInst)
    }

    /// Whether it is a load or a store that is neither volatile nor atomic.
    pub(crate) fn is_plain_access(self) -> bool {
        if !matches!(self.op(), Some(Op::LLVMLoad | Op::LLVMStore)) {
            return false;
        }
        // SAFETY: loads and stores have this flag.
        let is_volatile = unsafe { LLVMGetVolatile(self.raw) } != 0;
        !is_volatile && self.atomic_scope().is_none()
    }

    /// The alignment of an access or an `alloca`.
    pub(crate) fn alignment(self) -> Option<u32> {
        let has_one = self.address_index().is_some() || self.is_a(Op::LLVMAlloca);
        // SAFETY: those instructions have an alignment.
        has_one.then(|| unsafe { LLVMGetAlignment(self.raw) })
    }

    pub(super) fn set_alignment(self, bytes: u32) {
        assert!(self.alignment().is_some() && bytes.is_power_of_two());
        // SAFETY: it has an alignment, and this is a possible one, as checked.
        unsafe { LLVMSetAlignment(self.raw, bytes) }
    }

    /// Lowers the alignments that an access, an `alloca` or a copy states.
    pub(crate) fn limit_alignment(self, bytes: u32) {
        assert!(self.alignment().is_some() || self.is_memory_copy());
        assert!(bytes.is_power_of_two());
        // SAFETY: it has an alignment, and this is a possible one, as checked.
        unsafe { bridge::mlirHsacoLimitAlignment(self.raw, bytes) }
    }

    /// Whether it is a `getelementptr` whose offsets may wrap round.
    pub(crate) fn is_wrapping_address(self) -> bool {
        // SAFETY: only a `getelementptr` is asked. `inbounds` implies this flag.
        self.is_a(Op::LLVMGetElementPtr)
            && unsafe { LLVMGEPGetNoWrapFlags(self.raw) } & LLVMGEPFlagNUSW == 0
    }

    /// Takes `inbounds` and its kin off a `getelementptr`.
    pub(crate) fn drop_no_wrap_flags(self) {
        assert!(self.is_a(Op::LLVMGetElementPtr));
        // SAFETY: it is a `getelementptr`, as checked.
        unsafe { LLVMGEPSetNoWrapFlags(self.raw, 0) }
    }

    pub(crate) fn allocated_type(self) -> Option<Type<'m>> {
        if !self.is_a(Op::LLVMAlloca) {
            return None;
        }
        // SAFETY: it is an `alloca`, as checked.
        let ty = unsafe { LLVMGetAllocatedType(self.raw) };
        Some(self.module.wrap_type(ty))
    }

    /// The bytes of an `alloca` whose count is a constant.
    pub(crate) fn allocated_bytes(self) -> Option<u64> {
        let element = self.allocated_type()?.size();
        Some(element.saturating_mul(self.operand(0).as_integer()?))
    }
}

impl<'m> Value<'m> {
    /// The type that a `getelementptr` steps through, be it an instruction or a constant.
    pub(crate) fn indexed_type(self) -> Option<Type<'m>> {
        if self.op() != Some(Op::LLVMGetElementPtr) {
            return None;
        }
        // SAFETY: it is a `getelementptr`, as checked.
        let ty = unsafe { LLVMGetGEPSourceElementType(self.raw) };
        Some(self.module.wrap_type(ty))
    }

    /// The least and the most bytes that a `getelementptr` may add.
    pub(crate) fn step_range(self) -> Option<(i64, i64)> {
        self.indexed_type()?;
        let (mut least, mut most) = (0, 0);
        // SAFETY: it is a `getelementptr`, as checked, and of that module.
        unsafe { bridge::mlirHsacoStepRange(self.module.raw, self.raw, &mut least, &mut most) };
        Some((least, most))
    }
}
