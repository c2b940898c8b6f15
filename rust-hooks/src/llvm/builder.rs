//! Inserting instructions.

use super::{Function, Instruction, Module, Op, Type, Value, bridge};
use llvm_sys::{LLVMGEPNoWrapFlags, core::*, debuginfo::LLVMInstructionGetDebugLoc, prelude::*};
use std::{ffi::c_char, iter};

pub(super) const UNNAMED: *const c_char = c"".as_ptr();

/// An operation on two values of one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BinaryOp {
    /// `add` or `fadd`.
    Add,
    /// `sub` or `fsub`.
    Subtract,
    /// `mul` or `fmul`.
    Multiply,
}

/// Inserts instructions at one place, with that place's debug location.
pub struct Builder<'m> {
    place: Instruction<'m>,
    pub(super) module: &'m Module,
    raw: LLVMBuilderRef,
}

impl<'m> Builder<'m> {
    /// A builder that inserts just before `place`.
    pub fn before(place: Instruction<'m>) -> Self {
        assert!(!place.is_erased(), "the instruction was erased");
        let module = place.module;
        // SAFETY: the place is in a block of this context, as checked. Its location may be null.
        let raw = unsafe {
            let raw = LLVMCreateBuilderInContext(module.context);
            LLVMPositionBuilderBefore(raw, place.raw);
            LLVMSetCurrentDebugLocation2(raw, LLVMInstructionGetDebugLoc(place.raw));
            raw
        };
        Self { place, module, raw }
    }

    /// A builder that inserts where the value of `instruction` can first be used.
    pub(crate) fn after(instruction: Instruction<'m>) -> Self {
        let mut later = iter::successors(instruction.next(), |it| it.next());
        let place = later.find(|it| !it.is_a(Op::LLVMPHI));
        let builder = Self::before(place.expect("it is no terminator"));
        // SAFETY: it is an instruction. Its location may be null.
        unsafe {
            LLVMSetCurrentDebugLocation2(builder.raw, LLVMInstructionGetDebugLoc(instruction.raw))
        };
        builder
    }

    pub(crate) fn module(&self) -> &'m Module {
        self.module
    }

    /// The raw builder, once its place is known to be still in a block.
    pub(super) fn at(&self) -> LLVMBuilderRef {
        assert!(!self.place.is_erased(), "the builder's place was erased");
        self.raw
    }

    /// The raw handle of a value, once it is known to be usable here.
    pub(super) fn operand(&self, value: Value) -> LLVMValueRef {
        value.assert_usable_at(self.place);
        self.module.own(value)
    }

    fn address_operand(&self, address: Value) -> LLVMValueRef {
        assert!(address.address_space().is_some());
        self.operand(address)
    }

    fn index(&self, number: u32) -> LLVMValueRef {
        self.module.integer_type(32).integer(number.into()).raw
    }

    /// A call.
    ///
    /// # Panics
    /// If the arguments are not of the function's parameter types, or cannot be used here.
    pub fn call(&self, callee: Function<'m>, arguments: &[Value<'m>]) -> Instruction<'m> {
        assert!(
            callee.takes(arguments.iter().copied()),
            "'{}' is a {}, and cannot be called with {arguments:?}",
            callee.name(),
            callee.value_type(),
        );
        self.call_as(callee, callee.value_type().result(), arguments)
    }

    /// A call with the signature that its result and arguments make, whatever the callee's is.
    pub(crate) fn call_as(
        &self,
        callee: Function,
        result: Type,
        arguments: &[Value],
    ) -> Instruction<'m> {
        let types: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
        let ty = self.module.function_type(result, &types).raw;
        let function = self.module.own(callee.into());
        let mut raw: Vec<_> = arguments.iter().map(|&it| self.operand(it)).collect();
        let (arguments, count) = (raw.as_mut_ptr(), raw.len() as u32);
        // SAFETY: the signature is that of the arguments, and a call is never folded away.
        unsafe {
            let call = LLVMBuildCall2(self.at(), ty, function, arguments, count, UNNAMED);
            LLVMSetInstructionCallConv(call, callee.calling_convention());
            Instruction(self.module.value(call))
        }
    }

    /// Integer or floating-point arithmetic, as the operands are.
    ///
    /// # Panics
    /// If the operands are not numbers of one type, or cannot be used here.
    pub fn binary(&self, op: BinaryOp, left: Value<'m>, right: Value<'m>) -> Value<'m> {
        let op = match (op, left.ty().scalar().is_float()) {
            (BinaryOp::Add, false) => Op::LLVMAdd,
            (BinaryOp::Add, true) => Op::LLVMFAdd,
            (BinaryOp::Subtract, false) => Op::LLVMSub,
            (BinaryOp::Subtract, true) => Op::LLVMFSub,
            (BinaryOp::Multiply, false) => Op::LLVMMul,
            (BinaryOp::Multiply, true) => Op::LLVMFMul,
        };
        self.arithmetic(op, left, right)
    }

    pub(crate) fn float_remainder(&self, left: Value, right: Value) -> Value<'m> {
        assert!(left.ty().scalar().is_float());
        self.arithmetic(Op::LLVMFRem, left, right)
    }

    /// `op` must be a binary operation that suits the operands' type.
    pub(crate) fn arithmetic(&self, op: Op, left: Value, right: Value) -> Value<'m> {
        let (ty, other) = (left.ty(), right.ty());
        let is_number = ty.scalar().is_float() || ty.scalar().is_integer();
        assert!(
            is_number && ty == other,
            "cannot combine a {ty} with a {other}"
        );
        let (left, right) = (self.operand(left), self.operand(right));
        // SAFETY: they are numbers of one type, as checked, and the caller chose `op` by that type.
        let result = unsafe { LLVMBuildBinOp(self.at(), op, left, right, UNNAMED) };
        self.module.value(result)
    }

    /// A cast, or the value itself if it has that type already.
    pub(crate) fn cast(&self, op: Op, value: Value<'m>, ty: Type<'m>) -> Value<'m> {
        if value.ty() == ty {
            return value;
        }
        let (value, ty) = (self.operand(value), self.module.own_type(ty));
        // SAFETY: both are of this context, and the cast is built only if LLVM finds it valid.
        let cast = unsafe {
            assert!(bridge::mlirHsacoIsValidCast(op, value, ty));
            LLVMBuildCast(self.at(), op, value, ty, UNNAMED)
        };
        self.module.value(cast)
    }

    pub(crate) fn cast_to_space(&self, pointer: Value<'m>, space: u32) -> Value<'m> {
        let ty = self.module.pointer_type(space);
        self.cast(Op::LLVMAddrSpaceCast, pointer, ty)
    }

    /// Moves an instruction of the same function here.
    pub(crate) fn take(&self, instruction: Instruction<'m>) {
        assert!(instruction != self.place && instruction.function() == self.place.function());
        // SAFETY: it is in a block, as checked, and is put in one again at once.
        unsafe {
            LLVMInstructionRemoveFromParent(instruction.raw);
            LLVMInsertIntoBuilder(self.raw, instruction.raw);
        }
    }

    fn aligned(&self, raw: LLVMValueRef, alignment: u32) -> Value<'m> {
        let instruction = Instruction(self.module.value(raw));
        instruction.set_alignment(alignment);
        *instruction
    }

    /// An `alloca` in the data layout's address space.
    pub(crate) fn alloca(&self, ty: Type, count: Value, alignment: u32) -> Value<'m> {
        assert!(ty.is_sized() && count.ty().is_integer());
        let (ty, count) = (self.module.own_type(ty), self.operand(count));
        // SAFETY: the type has a size and the count is an integer, as checked.
        let slot = unsafe { LLVMBuildArrayAlloca(self.at(), ty, count, UNNAMED) };
        self.aligned(slot, alignment)
    }

    pub(crate) fn load(&self, ty: Type, address: Value, alignment: u32) -> Value<'m> {
        assert!(ty.is_sized());
        let (ty, address) = (self.module.own_type(ty), self.address_operand(address));
        // SAFETY: the type has a size and the address is a pointer, as checked.
        let load = unsafe { LLVMBuildLoad2(self.at(), ty, address, UNNAMED) };
        self.aligned(load, alignment)
    }

    pub(crate) fn store(&self, value: Value, address: Value, alignment: u32) {
        assert!(value.ty().is_sized());
        let (value, address) = (self.operand(value), self.address_operand(address));
        // SAFETY: the value has a size and the address is a pointer, as checked.
        self.aligned(
            unsafe { LLVMBuildStore(self.at(), value, address) },
            alignment,
        );
    }

    /// A `memcpy`. Each address comes with its alignment.
    pub(crate) fn copy(
        &self,
        (to, to_alignment): (Value, u32),
        (from, from_alignment): (Value, u32),
        bytes: u64,
    ) {
        assert!(to_alignment.is_power_of_two() && from_alignment.is_power_of_two());
        let (to, from) = (self.address_operand(to), self.address_operand(from));
        let size = self.module.integer_type(64).integer(bytes).raw;
        // SAFETY: both are pointers with possible alignments, as checked.
        unsafe { LLVMBuildMemCpy(self.at(), to, to_alignment, from, from_alignment, size) };
    }

    /// The address of a field, by the path of an `extractvalue`, if its aggregate were at `base`.
    pub(crate) fn field_address(&self, field: Instruction<'m>, base: Value) -> Value<'m> {
        let path = [0].into_iter().chain(field.indices());
        let indices = path.map(|index| self.index(index)).collect();
        // SAFETY: the path is one through that type.
        unsafe { self.address(field.operand(0).ty().raw, base, indices, 0) }
    }

    /// The address that is some bytes past `base`.
    pub(crate) fn offset(&self, base: Value, bytes: u32) -> Value<'m> {
        self.offset_by(base, self.module.integer_type(32).integer(bytes.into()))
    }

    /// The same for a signed number that need not be a constant.
    pub(crate) fn offset_by(&self, base: Value, bytes: Value) -> Value<'m> {
        assert!(bytes.ty().is_integer());
        let byte = self.module.integer_type(8).raw;
        // SAFETY: one integer index suits any type.
        unsafe { self.address(byte, base, vec![self.operand(bytes)], 0) }
    }

    /// The same `getelementptr` from another base.
    pub(crate) fn rebase(&self, address: Instruction<'m>, base: Value) -> Value<'m> {
        assert!(address.is_a(Op::LLVMGetElementPtr));
        let indices = address.operands().skip(1).map(|it| self.operand(it));
        // SAFETY: it is a `getelementptr`, as checked, whose indices suit its own type.
        unsafe {
            let ty = LLVMGetGEPSourceElementType(address.raw);
            let flags = LLVMGEPGetNoWrapFlags(address.raw);
            self.address(ty, base, indices.collect(), flags)
        }
    }

    /// # Safety
    /// The indices are a path through the type, and all are of this context.
    unsafe fn address(
        &self,
        ty: LLVMTypeRef,
        base: Value,
        mut indices: Vec<LLVMValueRef>,
        flags: LLVMGEPNoWrapFlags,
    ) -> Value<'m> {
        let (at, base) = (self.at(), self.address_operand(base));
        let (path, count) = (indices.as_mut_ptr(), indices.len() as u32);
        // SAFETY: the caller's promise, and the base is a pointer, as checked.
        let raw = unsafe { LLVMBuildGEPWithNoWrapFlags(at, ty, base, path, count, UNNAMED, flags) };
        self.module.value(raw)
    }

    /// One lane of a vector. A scalar is the same in every lane.
    pub(crate) fn lane(&self, vector: Value<'m>, lane: u32) -> Value<'m> {
        if vector.ty().lanes().is_none() {
            return vector;
        }
        let (vector, lane) = (self.operand(vector), self.index(lane));
        // SAFETY: it is a vector, as checked. A lane that it lacks gives poison.
        let element = unsafe { LLVMBuildExtractElement(self.at(), vector, lane, UNNAMED) };
        self.module.value(element)
    }

    pub(crate) fn with_lane(&self, vector: Value, lane: u32, value: Value) -> Value<'m> {
        assert!(vector.ty().lanes().is_some() && vector.ty().scalar() == value.ty());
        let (vector, value, lane) = (self.operand(vector), self.operand(value), self.index(lane));
        // SAFETY: it is a vector of such values, as checked.
        let result = unsafe { LLVMBuildInsertElement(self.at(), vector, value, lane, UNNAMED) };
        self.module.value(result)
    }

    /// One element of a struct or an array.
    pub(crate) fn field(&self, record: Value, field: u32) -> Value<'m> {
        assert!(record.ty().element(field).is_some());
        // SAFETY: it is an aggregate with such an element, as checked.
        let result =
            unsafe { LLVMBuildExtractValue(self.at(), self.operand(record), field, UNNAMED) };
        self.module.value(result)
    }

    pub(crate) fn with_field(&self, record: Value, field: u32, value: Value) -> Value<'m> {
        assert!(record.ty().element(field) == Some(value.ty()));
        let (record, value) = (self.operand(record), self.operand(value));
        // SAFETY: it is an aggregate with such an element, as checked.
        let result = unsafe { LLVMBuildInsertValue(self.at(), record, value, field, UNNAMED) };
        self.module.value(result)
    }
}

impl Drop for Builder<'_> {
    fn drop(&mut self) {
        // SAFETY: this is its one owner.
        unsafe { LLVMDisposeBuilder(self.raw) }
    }
}
