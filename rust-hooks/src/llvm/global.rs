//! What functions and variables have in common, and variables.

use super::{Function, Instruction, Module, Type, Value, address_space, bridge, value::subclass};
use crate::support::reachable;
use llvm_sys::{LLVMLinkage, LLVMLinkage::*, LLVMVisibility::*, comdat::LLVMSetComdat, core::*};
use std::ptr;

subclass! {
    /// A function or a global variable.
    Global: Value
}

subclass! {
    /// A global variable.
    Variable: Global
}

impl<'m> Global<'m> {
    /// Whether it is defined elsewhere.
    pub fn is_declaration(self) -> bool {
        // SAFETY: this is a global.
        unsafe { LLVMIsDeclaration(self.raw) != 0 }
    }

    /// A variable's contents' type, or a function's signature.
    pub fn value_type(self) -> Type<'m> {
        // SAFETY: this is a global.
        let ty = unsafe { LLVMGlobalGetValueType(self.raw) };
        self.module.wrap_type(ty)
    }

    fn linkage(self) -> LLVMLinkage {
        // SAFETY: this is a global.
        unsafe { LLVMGetLinkage(self.raw) }
    }

    pub(super) fn set_linkage(self, linkage: LLVMLinkage) {
        // SAFETY: this is a global. The verifier judges whether the linkage suits it.
        unsafe { LLVMSetLinkage(self.raw, linkage) }
    }

    /// Whether the code object has no definition of it.
    pub(crate) fn is_imported(self) -> bool {
        let is_elsewhere =
            self.is_declaration() || self.linkage() == LLVMAvailableExternallyLinkage;
        is_elsewhere && !self.is_borrowed()
    }

    pub(crate) fn is_local(self) -> bool {
        matches!(self.linkage(), LLVMInternalLinkage | LLVMPrivateLinkage)
    }

    pub(crate) fn is_kernel_definition(self) -> bool {
        !self.is_declaration() && self.as_function().is_some_and(|it| it.is_kernel())
    }

    /// Whether the optimiser must keep it even if nothing uses it.
    pub(crate) fn is_root(self) -> bool {
        let is_discardable = matches!(
            self.linkage(),
            LLVMLinkOnceAnyLinkage | LLVMLinkOnceODRLinkage
        );
        !(self.is_imported() || self.is_local() || is_discardable)
    }

    pub(crate) fn export(self) {
        if !self.is_root() {
            self.set_linkage(LLVMExternalLinkage);
        }
        // SAFETY: this is a global, and no longer a local one, which could have no visibility.
        unsafe { LLVMSetVisibility(self.raw, LLVMProtectedVisibility) }
    }

    pub(crate) fn make_mergeable(self) {
        self.set_linkage(LLVMLinkOnceODRLinkage);
    }

    pub(crate) fn internalize(self) {
        self.set_linkage(LLVMInternalLinkage);
        self.leave_comdat();
    }

    /// Has the object file list it, which it does not if it is private or has no name.
    pub(crate) fn give_symbol(self) {
        if self.linkage() == LLVMPrivateLinkage {
            self.set_linkage(LLVMInternalLinkage);
        }
        if self.name().is_empty() {
            self.set_name("unnamed");
        }
    }

    pub(crate) fn leave_comdat(self) {
        if self.is(LLVMIsAGlobalObject) {
            // SAFETY: it is a global object, as just tested, and null means no comdat.
            unsafe { LLVMSetComdat(self.raw, ptr::null_mut()) }
        }
    }

    /// The globals that its body or its initial value refers to, with repeats.
    pub(crate) fn references(self) -> Vec<Self> {
        let mut constants = Vec::new();
        if let Some(function) = self.as_function() {
            for instruction in function.instructions() {
                constants.extend(instruction.nested_constants());
            }
        }
        constants.extend(self.nested_constants());
        constants.into_iter().filter_map(Value::as_global).collect()
    }

    /// The instructions and globals that use it, directly or inside constants.
    fn outermost_users(self) -> Vec<Value<'m>> {
        let is_wrapper = |user: Value| user.is_constant() && user.as_global().is_none();
        // LLVM lists the latest use first, and a message should name the earliest.
        let users_of = |value: Value<'m>| value.uses().into_iter().rev();
        let mut users = reachable(users_of(*self), |user| {
            let wrapper = is_wrapper(user).then_some(user);
            wrapper.into_iter().flat_map(users_of)
        });
        users.retain(|&user| !is_wrapper(user));
        users
    }

    /// The instructions that use it, directly or inside constants.
    pub(crate) fn using_instructions(self) -> Vec<Instruction<'m>> {
        let users = self.outermost_users().into_iter();
        users.filter_map(Value::as_instruction).collect()
    }

    /// Whether an instruction or another global refers to it.
    pub(crate) fn is_used(self) -> bool {
        self.users().any(|user| !user.is_constant()) || !self.outermost_users().is_empty()
    }

    pub(crate) fn set_name(self, name: &str) {
        // SAFETY: a global can have any name, which LLVM copies.
        unsafe { LLVMSetValueName2(self.raw, name.as_ptr().cast(), name.len()) }
    }

    /// Frees its name at once, and the rest at the next sweep.
    pub(crate) fn erase(self) {
        assert!(self.as_function().is_some() || self.as_variable().is_some());
        self.set_name("");
        self.module.erased.borrow_mut().insert(self.raw);
    }
}

impl<'m> Variable<'m> {
    /// Its initial value, unless it is a declaration.
    pub fn initializer(self) -> Option<Value<'m>> {
        // SAFETY: this is a variable.
        let value = unsafe { LLVMGetInitializer(self.raw) };
        self.module.optional(value)
    }

    pub(crate) fn define_constant(self, value: Value<'m>) {
        assert!(value.is_constant() && value.ty() == self.value_type());
        // SAFETY: this is a variable, and the value is a constant of its type, as checked.
        unsafe {
            LLVMSetInitializer(self.raw, value.raw);
            LLVMSetGlobalConstant(self.raw, 1);
        }
        self.internalize();
    }

    pub(crate) fn is_read_only(self) -> bool {
        // SAFETY: this is a variable.
        unsafe { LLVMIsGlobalConstant(self.raw) != 0 }
    }

    pub(crate) fn is_thread_local(self) -> bool {
        // SAFETY: this is a variable.
        unsafe { LLVMIsThreadLocal(self.raw) != 0 }
    }

    pub(crate) fn stated_alignment(self) -> Option<u32> {
        // SAFETY: a variable has an alignment, which is zero if none is stated.
        let bytes = unsafe { LLVMGetAlignment(self.raw) };
        (bytes > 0).then_some(bytes)
    }

    pub(crate) fn alignment(self) -> u32 {
        let stated = self.stated_alignment();
        stated.unwrap_or_else(|| self.value_type().alignment())
    }

    pub(crate) fn make_external_declaration(self) {
        // SAFETY: this is a variable, and null means no initial value and no comdat.
        unsafe {
            LLVMSetInitializer(self.raw, ptr::null_mut());
            LLVMSetComdat(self.raw, ptr::null_mut());
        }
        self.set_linkage(LLVMExternalLinkage);
    }

    pub(crate) fn set_alignment(self, bytes: u32) {
        assert!(bytes.is_power_of_two());
        // SAFETY: a variable has an alignment, and this is a possible one.
        unsafe { LLVMSetAlignment(self.raw, bytes) }
    }
}

impl Module {
    /// Replaces the variables that `is_wanted` picks, which are of one address space, by the first.
    pub(crate) fn merge_variables(&mut self, is_wanted: impl Fn(Variable) -> bool) {
        let wanted: Vec<_> = self.variables().filter(|&it| is_wanted(it)).collect();
        for other in wanted.iter().skip(1) {
            assert!(other.ty() == wanted[0].ty());
            // SAFETY: the two differ and have one type. This frees expressions, on which no handle
            // is left.
            unsafe { LLVMReplaceAllUsesWith(other.raw, wanted[0].raw) };
            other.erase();
        }
        self.sweep();
    }

    /// Puts the functions' addresses in a list that is not emitted.
    pub(crate) fn take_addresses(&self, name: &str, functions: &[Function]) {
        let pointer = functions[0].ty();
        assert!(functions.iter().all(|function| function.ty() == pointer));
        let mut raw: Vec<_> = functions.iter().map(|&it| self.own(it.into())).collect();
        let count = raw.len() as u64;
        let list = self.declare_variable(name, pointer.array(count), address_space::GLOBAL);
        // SAFETY: they are constants of this module, of the type that the variable holds.
        unsafe {
            let addresses = LLVMConstArray2(pointer.raw, raw.as_mut_ptr(), count);
            LLVMSetInitializer(list.raw, addresses);
            LLVMSetSection(list.raw, c"llvm.metadata".as_ptr());
        }
    }

    /// Makes the instructions that use these variables inside constant expressions use them
    /// directly.
    pub(crate) fn expand_constant_users(&mut self, is_wanted: impl Fn(Variable) -> bool) {
        self.sweep();
        for variable in self.variables().filter(|&variable| is_wanted(variable)) {
            // SAFETY: it is a constant. This frees expressions, on which no handle is left.
            unsafe { bridge::mlirHsacoExpandConstantUsers(variable.raw) }
        }
    }
}
