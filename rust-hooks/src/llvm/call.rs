//! Calls, and inline assembly.

use super::{
    Builder, Function, Instruction, Op, Type, Value, attributes, bridge, builder::UNNAMED,
};
use crate::support::ffi::{copy_text, strings};
use llvm_sys::{
    LLVMAttributeFunctionIndex as FUNCTION, LLVMAttributeReturnIndex,
    LLVMInlineAsmDialect::LLVMInlineAsmDialectATT, core::*,
};

impl<'m> Instruction<'m> {
    /// The function that it calls, if it is a direct call.
    pub fn callee(self) -> Option<Function<'m>> {
        self.called_value()?.aliased_function()
    }

    pub(crate) fn is_call(self) -> bool {
        matches!(
            self.op(),
            Some(Op::LLVMCall | Op::LLVMInvoke | Op::LLVMCallBr)
        )
    }

    pub(crate) fn called_value(self) -> Option<Value<'m>> {
        if !self.is_call() {
            return None;
        }
        // SAFETY: it is a call, as checked.
        Some(self.module.value(unsafe { LLVMGetCalledValue(self.raw) }))
    }

    pub(crate) fn arguments(self) -> impl Iterator<Item = Value<'m>> {
        assert!(self.is_call());
        // SAFETY: it is a call, as checked.
        let count = unsafe { LLVMGetNumArgOperands(self.raw) };
        self.operands().take(count as usize)
    }

    fn called_assembly(self) -> Option<Value<'m>> {
        self.called_value()
            .filter(|called| called.is(LLVMIsAInlineAsm))
    }

    /// The text of inline assembly.
    pub(crate) fn assembly(self) -> Option<String> {
        let (assembly, mut size) = (self.called_assembly()?, 0);
        // SAFETY: it is inline assembly, whose text has the size that LLVM gives.
        unsafe {
            let text = LLVMGetInlineAsmAsmString(assembly.raw, &mut size);
            Some(copy_text(text, size))
        }
    }

    /// What is wrong with inline assembly's constraints.
    pub(crate) fn constraint_fault(self) -> Option<String> {
        let assembly = self.called_assembly()?;
        // SAFETY: it is inline assembly.
        strings(|sink| unsafe { bridge::mlirHsacoCheckConstraints(assembly.raw, sink) }).pop()
    }

    pub(crate) fn is_indirect_call(self) -> bool {
        self.is_call() && self.called_assembly().is_none() && self.callee().is_none()
    }

    /// The intrinsic that it calls, without the types that it is overloaded on.
    pub(crate) fn intrinsic_name(self) -> Option<String> {
        self.callee()?.intrinsic_name()
    }

    pub(crate) fn calls_intrinsic(self, name: &str) -> bool {
        self.intrinsic_name().as_deref() == Some(name)
    }

    pub(crate) fn is_lifetime_marker(self) -> bool {
        self.intrinsic_name()
            .is_some_and(|name| name.starts_with("llvm.lifetime."))
    }

    /// A call's calling convention and the signature that it assumes.
    pub(crate) fn call_signature(self) -> (u32, Type<'m>) {
        assert!(self.is_call());
        // SAFETY: it is a call, as checked.
        unsafe {
            let ty = self.module.wrap_type(LLVMGetCalledFunctionType(self.raw));
            (LLVMGetInstructionCallConv(self.raw), ty)
        }
    }

    /// Makes a call go to another overload of its intrinsic.
    pub(crate) fn set_callee(self, callee: Function<'m>) {
        assert!(callee.takes(self.arguments()) && callee.value_type().result() == self.ty());
        // SAFETY: it is a call that fits the function's signature, as checked.
        unsafe { bridge::mlirHsacoSetCallee(self.raw, callee.raw) }
    }

    /// Whether the call itself has an attribute, whatever its callee has.
    pub(crate) fn has_call_attribute(self, name: &str) -> bool {
        assert!(self.is_call());
        let kind = attributes::kind(name);
        // SAFETY: it is a call, as checked.
        !unsafe { LLVMGetCallSiteEnumAttribute(self.raw, FUNCTION, kind) }.is_null()
    }

    /// Gives the call an attribute that has no value.
    pub(crate) fn add_call_attribute(self, name: &str) {
        assert!(self.is_call());
        // SAFETY: it is a call, as checked, and the attribute is of its context.
        unsafe {
            let attribute = LLVMCreateEnumAttribute(self.module.context, attributes::kind(name), 0);
            LLVMAddCallSiteAttribute(self.raw, FUNCTION, attribute);
        }
    }

    /// Whether a call's result already has a range.
    pub(crate) fn has_range(self) -> bool {
        assert!(self.is_call());
        let (result, range) = (LLVMAttributeReturnIndex, attributes::kind("range"));
        // SAFETY: it is a call, as checked.
        let attribute = unsafe { LLVMGetCallSiteEnumAttribute(self.raw, result, range) };
        !attribute.is_null() || self.has_metadata("range")
    }
}

impl<'m> Value<'m> {
    /// The function that it is, or is an alias of.
    pub(crate) fn aliased_function(mut self) -> Option<Function<'m>> {
        // Aliases may form a cycle in IR that is not yet verified.
        for _ in 0..16 {
            if !self.is_alias() {
                break;
            }
            self = self.operands().next()?;
        }
        self.as_function()
    }
}

impl<'m> Builder<'m> {
    /// A call to an intrinsic, which must be overloaded on as many types as are given.
    pub(crate) fn intrinsic(
        &self,
        name: &str,
        overloads: &[Type<'m>],
        arguments: &[Value<'m>],
    ) -> Instruction<'m> {
        self.call(self.module.intrinsic(name, overloads), arguments)
    }

    /// Inline assembly. If it has no result, it has side effects.
    pub(crate) fn assembly(
        &self,
        (text, constraints): (&str, &str),
        result: Type<'m>,
        arguments: &[Value<'m>],
    ) -> Instruction<'m> {
        let types: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
        let ty = self.module.function_type(result, &types).raw;
        let mut raw: Vec<_> = arguments.iter().map(|&it| self.operand(it)).collect();
        let (arguments, count) = (raw.as_mut_ptr(), raw.len() as u32);
        // SAFETY: the texts have those lengths, and the signature is that of the arguments.
        let call = unsafe {
            let assembly = LLVMGetInlineAsm(
                ty,
                text.as_ptr().cast(),
                text.len(),
                constraints.as_ptr().cast(),
                constraints.len(),
                result.is_void().into(),
                0,
                LLVMInlineAsmDialectATT,
                0,
            );
            LLVMBuildCall2(self.at(), ty, assembly, arguments, count, UNNAMED)
        };
        Instruction(self.module.value(call))
    }
}

impl<'m> Function<'m> {
    /// Whether the values are of its parameters' types.
    pub(super) fn takes(self, arguments: impl Iterator<Item = Value<'m>>) -> bool {
        self.parameters()
            .map(Value::ty)
            .eq(arguments.map(Value::ty))
    }
}
