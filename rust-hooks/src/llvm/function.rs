//! Functions and their blocks.

use super::{Global, Instruction, Module, Type, Value, bridge, list, value::subclass};
use crate::support::ffi::strings;
use llvm_sys::{LLVMCallConv, core::*, prelude::*};
use std::hash::{Hash, Hasher};

const KERNEL: u32 = LLVMCallConv::LLVMAMDGPUKERNELCallConv as u32;
const SPIR_KERNEL: u32 = LLVMCallConv::LLVMSPIRKERNELCallConv as u32;

subclass! {
    /// A function or a kernel.
    Function: Global
}

/// A basic block.
#[derive(Clone, Copy)]
pub struct Block<'m> {
    pub(super) raw: LLVMBasicBlockRef,
    pub(super) module: &'m Module,
}

impl PartialEq for Block<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl Eq for Block<'_> {}

impl Hash for Block<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.raw.hash(hasher);
    }
}

impl<'m> Function<'m> {
    /// Whether a host can launch it.
    pub fn is_kernel(self) -> bool {
        matches!(self.calling_convention(), KERNEL | SPIR_KERNEL)
    }

    /// Its arguments.
    pub fn parameters(self) -> impl Iterator<Item = Value<'m>> {
        // SAFETY: this is a function.
        let count = unsafe { LLVMCountParams(self.raw) };
        // SAFETY: the index is below the count, which never changes.
        (0..count).map(move |index| self.module.value(unsafe { LLVMGetParam(self.raw, index) }))
    }

    /// Its blocks, the entry first.
    pub fn blocks(self) -> impl Iterator<Item = Block<'m>> {
        // SAFETY: this is a function, and the list is of blocks.
        let blocks = unsafe { list(LLVMGetFirstBasicBlock(self.raw), LLVMGetNextBasicBlock) };
        let module = self.module;
        blocks.into_iter().map(move |raw| Block { raw, module })
    }

    /// Its instructions, block by block.
    pub fn instructions(self) -> impl Iterator<Item = Instruction<'m>> {
        self.blocks().flat_map(Block::instructions)
    }

    pub(crate) fn calling_convention(self) -> u32 {
        // SAFETY: this is a function.
        unsafe { LLVMGetFunctionCallConv(self.raw) }
    }

    pub(crate) fn make_kernel(self) {
        // SAFETY: this is a function. The verifier judges whether it can be a kernel.
        unsafe { LLVMSetFunctionCallConv(self.raw, KERNEL) }
    }

    fn intrinsic_id(self) -> Option<u32> {
        // SAFETY: it takes any value.
        let id = unsafe { LLVMGetIntrinsicID(self.raw) };
        (id != 0).then_some(id)
    }

    /// An intrinsic's name, without the types that it is overloaded on.
    pub(crate) fn intrinsic_name(self) -> Option<String> {
        let id = self.intrinsic_id()?;
        // SAFETY: the id came from LLVM, so it is in the table.
        strings(|sink| unsafe { bridge::mlirHsacoIntrinsicBaseName(id, sink) }).pop()
    }

    pub(crate) fn is_intrinsic(self) -> bool {
        self.intrinsic_id().is_some()
    }

    pub(crate) fn is_target_intrinsic(self) -> bool {
        self.intrinsic_id()
            .is_some_and(|id| bridge::mlirHsacoIsTargetIntrinsic(id))
    }

    pub(crate) fn has_address_taken(self) -> bool {
        // SAFETY: this is a function.
        unsafe { bridge::mlirHsacoHasAddressTaken(self.raw) }
    }

    /// The calls that name it as their callee.
    pub(crate) fn calls(self) -> impl Iterator<Item = Instruction<'m>> {
        self.users()
            .filter_map(Value::as_instruction)
            .filter(move |user| user.callee() == Some(self))
    }

    /// Replaces it with a function of other parameter types, which gets its body. The caller must
    /// replace the uses of the old parameters, and hold no constant that has the function in it.
    pub(crate) fn retype(self, parameters: &[Type<'m>]) -> Self {
        assert_eq!(parameters.len(), self.parameters().count());
        let result = self.value_type().result();
        let ty = self.module.function_type(result, parameters);
        // SAFETY: the type is a function type of this context, with as many parameters.
        let fresh = unsafe { bridge::mlirHsacoRetypeFunction(self.raw, ty.raw) };
        self.erase();
        Self(Global(self.module.value(fresh)))
    }
}

impl Module {
    /// Makes the function of that name a declaration.
    pub(crate) fn delete_body(&mut self, name: &str) {
        self.sweep();
        if let Some(function) = self.function(name) {
            // SAFETY: it is a function, and the exclusive borrow proves that no handle is left on
            // its instructions.
            unsafe { bridge::mlirHsacoDeleteBody(function.raw) }
        }
    }
}

impl<'m> Block<'m> {
    /// The llvm-sys handle.
    pub fn as_raw(self) -> LLVMBasicBlockRef {
        self.raw
    }

    /// The blocks that it may branch to.
    pub(crate) fn successors(self) -> Vec<Self> {
        // SAFETY: this is a block. The indices are in range for its terminator, if it has one.
        unsafe {
            let terminator = LLVMGetBasicBlockTerminator(self.raw);
            if terminator.is_null() {
                return Vec::new();
            }
            let indices = 0..LLVMGetNumSuccessors(terminator);
            let all = indices.map(|index| LLVMGetSuccessor(terminator, index));
            all.map(|raw| Self { raw, ..self }).collect()
        }
    }

    /// Its instructions as they are now, so the loop may insert and erase some.
    pub fn instructions(self) -> impl Iterator<Item = Instruction<'m>> {
        // SAFETY: this is a block, and the list is of instructions.
        let all = unsafe { list(LLVMGetFirstInstruction(self.raw), LLVMGetNextInstruction) };
        all.into_iter()
            .map(move |raw| Instruction(self.module.value(raw)))
    }
}
