//! A module and the context that it lives in.

use super::{Function, Global, Instruction, Type, Value, Variable, bridge, list};
use crate::{
    host::{Failure, Guard},
    support::ffi::{Str, copy_text},
};
use indexmap::IndexSet;
use llvm_sys::{core::*, prelude::*};
use std::{
    cell::{Cell, RefCell},
    ffi::CStr,
    fmt, ptr,
};

/// An LLVM module. Its `Display` form is LLVM's text.
pub struct Module {
    pub(super) context: LLVMContextRef,
    /// Null only inside this folder, until it is parsed or translated.
    pub(super) raw: LLVMModuleRef,
    /// What its heavy operations run under.
    pub(super) guard: Guard,
    /// What was erased, kept until no handle can refer to it.
    pub(super) erased: RefCell<IndexSet<LLVMValueRef>>,
    /// Whether a call on it was abandoned half way.
    pub(super) poisoned: Cell<bool>,
    pub(super) warnings: RefCell<Vec<Failure>>,
}

impl Module {
    /// A fresh context, for the caller to put a module in.
    pub(super) fn vacant(guard: Guard) -> Self {
        Self {
            context: bridge::mlirHsacoCreateContext(),
            raw: ptr::null_mut(),
            guard,
            erased: RefCell::default(),
            poisoned: Cell::new(false),
            warnings: RefCell::default(),
        }
    }

    /// The llvm-sys handle. Do not dispose of it, nor replace its context's diagnostic handler.
    pub fn as_raw(&self) -> LLVMModuleRef {
        self.raw
    }

    /// Every function, declarations included.
    pub fn functions(&self) -> impl Iterator<Item = Function<'_>> {
        // SAFETY: the list is of functions.
        let all = unsafe { list(LLVMGetFirstFunction(self.raw), LLVMGetNextFunction) };
        all.into_iter().map(|raw| Function(Global(self.value(raw))))
    }

    /// The functions that have a body.
    pub fn definitions(&self) -> impl Iterator<Item = Function<'_>> {
        self.functions()
            .filter(|function| !function.is_declaration())
    }

    /// The functions that a host can launch.
    pub fn kernels(&self) -> impl Iterator<Item = Function<'_>> {
        self.definitions().filter(|function| function.is_kernel())
    }

    /// Every instruction of every function.
    pub fn instructions(&self) -> impl Iterator<Item = Instruction<'_>> {
        self.functions().flat_map(Function::instructions)
    }

    /// Every global variable.
    pub fn variables(&self) -> impl Iterator<Item = Variable<'_>> {
        // SAFETY: the list is of variables.
        let all = unsafe { list(LLVMGetFirstGlobal(self.raw), LLVMGetNextGlobal) };
        all.into_iter().map(|raw| Variable(Global(self.value(raw))))
    }

    /// The function of that name.
    pub fn function(&self, name: &str) -> Option<Function<'_>> {
        self.global(name)?.as_function()
    }

    /// The global variable of that name.
    pub fn variable(&self, name: &str) -> Option<Variable<'_>> {
        self.global(name)?.as_variable()
    }

    /// The function of that name, declared with this type if the module has none. An intrinsic gets
    /// its attributes.
    ///
    /// # Panics
    /// If a type has no values, or the name starts with `llvm.` and no intrinsic has that name and
    /// that type.
    pub fn declare_function<'m>(
        &'m self,
        name: &str,
        result: Type<'m>,
        parameters: &[Type<'m>],
    ) -> Function<'m> {
        if let Some(function) = self.function(name) {
            return function;
        }
        assert!(
            (result.is_void() || result.is_sized()) && parameters.iter().all(|it| it.is_sized()),
            "'{name}' cannot take {parameters:?} and return {result}"
        );
        let ty = self.function_type(result, parameters);
        // SAFETY: it is a function type of this context, and LLVM copies the name.
        let raw = unsafe { bridge::mlirHsacoDeclareFunction(self.raw, Str::new(name), ty.raw) };
        let Some(function) = self.optional(raw) else {
            panic!("LLVM has no intrinsic '{name}' of the type {ty}");
        };
        Function(Global(function))
    }

    /// A handle on a value that LLVM has just returned for this module.
    pub(super) fn value(&self, raw: LLVMValueRef) -> Value<'_> {
        assert!(!raw.is_null());
        Value { raw, module: self }
    }

    pub(super) fn optional(&self, raw: LLVMValueRef) -> Option<Value<'_>> {
        (!raw.is_null()).then(|| self.value(raw))
    }

    /// The raw handle of a value, once it is known to be this module's.
    pub(super) fn own(&self, value: Value) -> LLVMValueRef {
        assert!(ptr::eq(value.module, self), "a value is another module's");
        value.raw
    }

    /// The functions that have no body.
    pub(crate) fn declarations(&self) -> impl Iterator<Item = Function<'_>> {
        self.functions()
            .filter(|function| function.is_declaration())
    }

    pub(crate) fn aliases(&self) -> impl Iterator<Item = Global<'_>> {
        // SAFETY: the list is of aliases.
        let all = unsafe { list(LLVMGetFirstGlobalAlias(self.raw), LLVMGetNextGlobalAlias) };
        all.into_iter().map(|raw| Global(self.value(raw)))
    }

    pub(crate) fn globals(&self) -> impl Iterator<Item = Global<'_>> {
        let functions = self.functions().map(|function| *function);
        let variables = self.variables().map(|variable| *variable);
        functions.chain(variables).chain(self.aliases())
    }

    /// Whether it has any, inline or of its own.
    pub(crate) fn has_assembly(&self) -> bool {
        !self.assembly().is_empty() || self.instructions().any(|it| it.assembly().is_some())
    }

    pub(crate) fn has_debug_info(&self) -> bool {
        let name = "llvm.dbg.cu";
        // SAFETY: the module is live, and the name is only read.
        !unsafe { LLVMGetNamedMetadata(self.raw, name.as_ptr().cast(), name.len()) }.is_null()
    }

    pub(crate) fn defined_globals(&self) -> impl Iterator<Item = Global<'_>> {
        self.globals().filter(|global| !global.is_declaration())
    }

    pub(crate) fn global(&self, name: &str) -> Option<Global<'_>> {
        let lookups = [
            LLVMGetNamedFunctionWithLength,
            LLVMGetNamedGlobalWithLength,
            LLVMGetNamedGlobalAlias,
        ];
        lookups.into_iter().find_map(|lookup| {
            // SAFETY: the name has that length, and each lookup gives a global or null.
            let found = unsafe { lookup(self.raw, name.as_ptr().cast(), name.len()) };
            self.optional(found).map(Global)
        })
    }

    /// The declaration of an intrinsic, which must be overloaded on as many types as are given.
    pub(crate) fn intrinsic<'m>(&'m self, name: &str, overloads: &[Type<'m>]) -> Function<'m> {
        // SAFETY: the name has that length.
        let id = unsafe { LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len()) };
        assert!(id != 0, "{name} is no intrinsic");
        let mut types: Vec<_> = overloads.iter().map(|&ty| self.own_type(ty)).collect();
        // SAFETY: the id is in LLVM's table, and the types are of this context.
        let raw =
            unsafe { LLVMGetIntrinsicDeclaration(self.raw, id, types.as_mut_ptr(), types.len()) };
        Function(Global(self.value(raw)))
    }

    pub(crate) fn declare_variable<'m>(&'m self, name: &str, ty: Type, space: u32) -> Variable<'m> {
        assert!(ty.is_sized());
        let ty = self.own_type(ty);
        // SAFETY: a variable can have that type, which is of this context.
        let raw = unsafe { LLVMAddGlobalInAddressSpace(self.raw, ty, c"".as_ptr(), space) };
        let variable = Variable(Global(self.value(raw)));
        variable.set_name(name);
        variable
    }

    pub(crate) fn triple(&self) -> String {
        // SAFETY: the module keeps the string, which is copied at once.
        let triple = unsafe { CStr::from_ptr(LLVMGetTarget(self.raw)) };
        triple.to_string_lossy().into_owned()
    }

    pub(crate) fn set_triple(&self, triple: &CStr) {
        // SAFETY: LLVM copies the string.
        unsafe { LLVMSetTarget(self.raw, triple.as_ptr()) }
    }

    /// Its module-level assembly, which is empty if it has none.
    pub(crate) fn assembly(&self) -> String {
        let mut size = 0;
        // SAFETY: the text has the size that LLVM gives, and is copied at once.
        unsafe {
            let text = LLVMGetModuleInlineAsm(self.raw, &mut size);
            copy_text(text, size)
        }
    }

    /// The version of its flag `amdhsa_code_object_version`.
    pub(crate) fn code_object_version(&self) -> Option<u32> {
        // SAFETY: it takes any module, verified or not.
        let flag = unsafe { bridge::mlirHsacoGetVersionFlag(self.raw) };
        u32::try_from(flag / 100)
            .ok()
            .filter(|&version| version > 0)
    }

    pub(crate) fn set_code_object_version(&self, version: u32) {
        // SAFETY: it takes any number.
        unsafe { bridge::mlirHsacoSetVersionFlag(self.raw, version * 100) }
    }

    /// Saves the time that passes spend on naming what they create.
    pub(crate) fn discard_new_value_names(&self) {
        // SAFETY: the context is this module's alone.
        unsafe { LLVMContextSetDiscardValueNames(self.context, 1) }
    }

    pub(crate) fn guard(&self) -> Guard {
        self.guard
    }

    pub(crate) fn is_poisoned(&self) -> bool {
        self.poisoned.get()
    }

    /// Frees what was erased. The exclusive borrow proves that no handle is left.
    pub(crate) fn sweep(&mut self) {
        let erased = self.erased.take();
        let erased: Vec<_> = erased.into_iter().map(|raw| self.value(raw)).collect();
        for value in &erased {
            value.replace_uses_with_poison();
        }
        // Instructions go first, since they may use the globals.
        let (instructions, globals): (Vec<_>, Vec<_>) = erased
            .into_iter()
            .partition(|value| value.as_instruction().is_some());
        for instruction in instructions {
            // SAFETY: it is in no block, nothing uses it, and it is listed once.
            unsafe { LLVMDeleteInstruction(instruction.raw) }
        }
        for global in globals {
            // SAFETY: nothing uses it, it is listed once, and it is a function or else a variable.
            unsafe {
                match global.as_function() {
                    Some(_) => LLVMDeleteFunction(global.raw),
                    None => LLVMDeleteGlobal(global.raw),
                }
            }
        }
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        if !self.is_poisoned() {
            self.sweep();
            // SAFETY: no call on it was abandoned, and the context frees its modules.
            unsafe { LLVMContextDispose(self.context) }
        }
    }
}

impl fmt::Display for Module {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // SAFETY: the printer takes IR that is not verified, and gives its text away.
        formatter.write_str(&unsafe { bridge::take_message(LLVMPrintModuleToString(self.raw)) })
    }
}
