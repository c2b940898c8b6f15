//! Giving memory another type: that of a slot, a variable, an address or a `byval` argument.

use super::{Instruction, Module, Op, Position, Type, Value, Variable, attributes::kind, bridge};
use llvm_sys::core::*;

impl Module {
    /// A struct constant with no padding between the parts.
    pub(crate) fn packed_constant<'m>(&'m self, parts: &[Value<'m>]) -> Value<'m> {
        assert!(parts.iter().all(|part| part.is_constant()));
        let mut raw: Vec<_> = parts.iter().map(|&part| self.own(part)).collect();
        let count = raw.len() as u32;
        // SAFETY: they are constants of this context, as checked.
        self.value(unsafe { LLVMConstStructInContext(self.context, raw.as_mut_ptr(), count, 1) })
    }
}

impl<'m> Value<'m> {
    /// The constant, with its addresses and sizes worked out in the module's layout.
    pub(crate) fn folded(self) -> Self {
        assert!(self.is_constant());
        // SAFETY: it is a constant of that module, as checked.
        let folded = unsafe { bridge::mlirHsacoFoldConstant(self.module.raw, self.raw) };
        self.module.value(folded)
    }

    /// One element of a constant struct or array.
    pub(crate) fn constant_element(self, index: u32) -> Option<Self> {
        assert!(self.is_constant());
        // SAFETY: it is a constant, as checked. LLVM gives null for an index that it lacks.
        self.module
            .optional(unsafe { LLVMGetAggregateElement(self.raw, index) })
    }

    pub(crate) fn is_zero(self) -> bool {
        // SAFETY: it takes any value.
        unsafe { LLVMIsNull(self.raw) != 0 }
    }
}

impl<'m> Type<'m> {
    pub(crate) fn zero(self, module: &'m Module) -> Value<'m> {
        assert!(self.is_sized());
        // SAFETY: a type that has a size has a zero.
        module.value(unsafe { LLVMConstNull(module.own_type(self)) })
    }
}

impl<'m> Variable<'m> {
    /// Gives it another initial value, and that value's type.
    pub(crate) fn replace_initializer(self, value: Value<'m>) {
        assert!(value.is_constant());
        // SAFETY: this is a variable, and the value is a constant, as checked.
        unsafe { bridge::mlirHsacoReplaceInitializer(self.raw, self.module.own(value)) }
    }
}

impl<'m> Instruction<'m> {
    /// Replaces a `getelementptr` with one that counts bytes, as the module's layout has them.
    pub(crate) fn count_in_bytes(self) {
        assert!(self.is_a(Op::LLVMGetElementPtr) && !self.is_erased());
        assert!(self.indexed_type().is_some_and(Type::is_sized));
        // SAFETY: it is a `getelementptr` in a block, of a type with a size, as checked.
        let address = unsafe { bridge::mlirHsacoAddressInBytes(self.raw) };
        self.replace_with(self.module.value(address));
    }

    pub(crate) fn set_allocated_type(self, ty: Type<'m>) {
        assert!(self.is_a(Op::LLVMAlloca) && ty.is_sized());
        // SAFETY: it is an `alloca`, and the type has a size, as checked.
        unsafe { bridge::mlirHsacoSetAllocatedType(self.raw, self.module.own_type(ty)) }
    }

    /// Has a call copy a `ty` for one of its arguments.
    pub(crate) fn pass_by_value(self, index: usize, ty: Type<'m>, alignment: u32) {
        assert!(self.is_call() && alignment.is_power_of_two());
        let (context, ty) = (self.module.context, self.module.own_type(ty));
        let index = Position::Parameter(index).index();
        // SAFETY: it is a call. `byval` takes a type and `align` a power of two, as checked.
        unsafe {
            let pointee = LLVMCreateTypeAttribute(context, kind("byval"), ty);
            let alignment = LLVMCreateEnumAttribute(context, kind("align"), alignment.into());
            LLVMAddCallSiteAttribute(self.raw, index, pointee);
            LLVMAddCallSiteAttribute(self.raw, index, alignment);
        }
    }

    /// The type of an argument's `byval`, and its `align` if it has one.
    pub(crate) fn by_value_argument(self, index: usize) -> Option<(Type<'m>, Option<u64>)> {
        assert!(self.is_call());
        let index = Position::Parameter(index).index();
        let find = |name| {
            // SAFETY: it is a call, as checked.
            let found = unsafe { LLVMGetCallSiteEnumAttribute(self.raw, index, kind(name)) };
            (!found.is_null()).then_some(found)
        };
        // SAFETY: `byval` has a type, and `align` a number.
        unsafe {
            let ty = self
                .module
                .wrap_type(LLVMGetTypeAttributeValue(find("byval")?));
            Some((ty, find("align").map(|it| LLVMGetEnumAttributeValue(it))))
        }
    }
}

impl<'m> super::Global<'m> {
    /// Does nothing to another kind of global.
    pub(crate) fn set_aliasee(self, aliasee: Value<'m>) {
        assert!(aliasee.is_constant() && aliasee.ty() == self.operand(0).ty());
        // SAFETY: the first call tells an alias, and the new constant has the old one's type.
        unsafe {
            if !llvm_sys::core::LLVMIsAGlobalAlias(self.as_raw()).is_null() {
                llvm_sys::core::LLVMAliasSetAliasee(self.as_raw(), aliasee.as_raw());
            }
        }
    }
}
