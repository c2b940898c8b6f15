//! Values of every kind.

use super::{Function, Global, Instruction, Module, Op, Type, Variable, bridge, list};
use crate::support::{ffi::copy_text, reachable};
use llvm_sys::{core::*, prelude::*};
use std::{
    fmt,
    hash::{Hash, Hasher},
};

/// Defines a handle that is a narrower kind of another.
macro_rules! subclass {
    ($(#[$doc:meta])* $name:ident: $base:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name<'m>(pub(super) $base<'m>);

        impl<'m> std::ops::Deref for $name<'m> {
            type Target = $base<'m>;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl<'m> From<$name<'m>> for Value<'m> {
            fn from(handle: $name<'m>) -> Self {
                handle.0.into()
            }
        }
    };
}
pub(super) use subclass;

/// An instruction, argument, constant, function or variable. Its `Display` form is LLVM's text.
#[derive(Clone, Copy)]
pub struct Value<'m> {
    pub(super) raw: LLVMValueRef,
    pub(super) module: &'m Module,
}

/// One of the `LLVMIsA` functions.
type ClassTest = unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef;

impl<'m> Value<'m> {
    /// The llvm-sys handle.
    pub fn as_raw(self) -> LLVMValueRef {
        self.raw
    }

    /// Its name, without `@` or `%`. Most instructions have none.
    pub fn name(self) -> String {
        let mut size = 0;
        // SAFETY: any live value has a name, of the size that LLVM gives.
        unsafe {
            let name = LLVMGetValueName2(self.raw, &mut size);
            copy_text(name, size)
        }
    }

    /// Its type.
    pub fn ty(self) -> Type<'m> {
        // SAFETY: any live value has a type.
        self.module.wrap_type(unsafe { LLVMTypeOf(self.raw) })
    }

    pub(super) fn is(self, class: ClassTest) -> bool {
        // SAFETY: a test of the class takes any live value.
        !unsafe { class(self.raw) }.is_null()
    }

    /// The value as an instruction, if it is one.
    pub fn as_instruction(self) -> Option<Instruction<'m>> {
        self.is(LLVMIsAInstruction).then_some(Instruction(self))
    }

    /// The value as a function, if it is one.
    pub fn as_function(self) -> Option<Function<'m>> {
        self.is(LLVMIsAFunction).then_some(Function(Global(self)))
    }

    /// The value as a global variable, if it is one.
    pub fn as_variable(self) -> Option<Variable<'m>> {
        self.is(LLVMIsAGlobalVariable)
            .then_some(Variable(Global(self)))
    }

    /// The number, if the value is a constant integer of at most 64 bits.
    pub fn as_integer(self) -> Option<u64> {
        if !self.is(LLVMIsAConstantInt) || self.ty().integer_bits()? > 64 {
            return None;
        }
        // SAFETY: it is a constant integer that fits, as checked.
        Some(unsafe { LLVMConstIntGetZExtValue(self.raw) })
    }

    /// The number, if the value is a floating-point constant.
    pub fn as_float(self) -> Option<f64> {
        if !self.is(LLVMIsAConstantFP) {
            return None;
        }
        let mut is_inexact = 0;
        // SAFETY: it is a floating-point constant, as checked.
        Some(unsafe { LLVMConstRealGetDouble(self.raw, &mut is_inexact) })
    }

    pub(super) fn operand_count(self) -> usize {
        if !self.is(LLVMIsAUser) {
            return 0;
        }
        // SAFETY: it is a user, as checked.
        unsafe { LLVMGetNumOperands(self.raw) as usize }
    }

    /// What it is made from. A call's callee comes after its arguments.
    pub fn operands(self) -> impl Iterator<Item = Value<'m>> {
        (0..self.operand_count()).filter_map(move |index| {
            // SAFETY: the index is in range, since no method takes an operand away.
            let operand = unsafe { LLVMGetOperand(self.raw, index as u32) };
            self.module.optional(operand)
        })
    }

    /// What has it as an operand, once for each use.
    pub fn users(self) -> impl Iterator<Item = Value<'m>> {
        self.uses().into_iter()
    }

    /// The user of each use, the latest first.
    pub(super) fn uses(self) -> Vec<Self> {
        // Plain constants keep no list of uses.
        if self.is_plain_constant() {
            return Vec::new();
        }
        // SAFETY: it has a list of uses, as checked.
        let uses = unsafe { list(LLVMGetFirstUse(self.raw), LLVMGetNextUse) };
        uses.into_iter()
            // SAFETY: nothing has changed since the list was read.
            .map(|raw| self.module.value(unsafe { LLVMGetUser(raw) }))
            .filter(|user| user.as_instruction().is_none_or(|user| !user.is_erased()))
            .collect()
    }

    /// Makes every user of this instruction or argument use `other`.
    ///
    /// # Panics
    /// If the types differ, this is a constant or a global, or `other` cannot be used there.
    pub fn replace_uses_with(self, other: impl Into<Self>) {
        let other = other.into();
        let (old, new) = (self.ty(), other.ty());
        assert!(old == new, "cannot replace a {old} by a {new}");
        assert!(!self.is_constant(), "cannot replace the constant {self}");
        let is_local = [LLVMIsAInstruction, LLVMIsAArgument, LLVMIsABasicBlock]
            .into_iter()
            .any(|class| self.is(class));
        assert!(
            is_local,
            "cannot replace {self}, which other functions may share"
        );
        if self == other {
            return;
        }
        for user in self.users() {
            let user = user.as_instruction();
            other
                .assert_usable_at(user.expect("a block whose address is taken cannot be replaced"));
        }
        // Debug records and erased instructions use it too, and are not listed above.
        other.assert_same_function_as(self);
        // SAFETY: the two differ and have one type. No constant uses this one, so none is freed.
        unsafe { LLVMReplaceAllUsesWith(self.raw, other.raw) }
    }

    /// For an instruction. For a global, no handle may be left on a constant that holds it.
    pub(super) fn replace_uses_with_poison(self) {
        if !self.ty().is_void() {
            // SAFETY: the poison has the same type.
            unsafe { LLVMReplaceAllUsesWith(self.raw, self.ty().poison().raw) }
        }
    }

    pub(crate) fn module(self) -> &'m Module {
        self.module
    }

    /// A constant vector's lanes, or a scalar constant alone. Other values have none.
    pub(crate) fn constant_lanes(self) -> Vec<Self> {
        if !self.is_constant() {
            return Vec::new();
        }
        let Some(lanes) = self.ty().lanes() else {
            return vec![self];
        };
        // SAFETY: it is a constant, as checked. An expression's lanes are null.
        let lane = |index| unsafe { LLVMGetAggregateElement(self.raw, index) };
        (0..lanes)
            .filter_map(|index| self.module.optional(lane(index)))
            .collect()
    }

    /// The instructions that have it as an operand, once for each use.
    pub(crate) fn consumers(self) -> impl Iterator<Item = Instruction<'m>> {
        self.users().filter_map(Self::as_instruction)
    }

    pub(crate) fn operand(self, index: usize) -> Self {
        self.operands().nth(index).expect("the operand exists")
    }

    pub(crate) fn as_global(self) -> Option<Global<'m>> {
        self.is(LLVMIsAGlobalValue).then_some(Global(self))
    }

    /// An argument's function and position.
    pub(crate) fn as_argument(self) -> Option<(Function<'m>, usize)> {
        if !self.is(LLVMIsAArgument) {
            return None;
        }
        // SAFETY: it is an argument, as checked, and so has a function.
        let parent = unsafe { LLVMGetParamParent(self.raw) };
        let function = Function(Global(self.module.value(parent)));
        let position = function.parameters().position(|other| other == self)?;
        Some((function, position))
    }

    pub(crate) fn is_constant(self) -> bool {
        self.is(LLVMIsAConstant)
    }

    /// A number, null, undef or the like: a constant that is made of no other.
    pub(crate) fn is_plain_constant(self) -> bool {
        self.is_constant() && self.as_global().is_none() && self.operand_count() == 0
    }

    pub(crate) fn is_undefined(self) -> bool {
        self.is(LLVMIsAUndefValue)
    }

    pub(crate) fn is_alias(self) -> bool {
        self.is(LLVMIsAGlobalAlias)
    }

    /// The opcode of an instruction or a constant expression.
    pub(crate) fn op(self) -> Option<Op> {
        if self.is(LLVMIsAInstruction) {
            // SAFETY: it is an instruction, as checked.
            return Some(unsafe { LLVMGetInstructionOpcode(self.raw) });
        }
        if self.is(LLVMIsAConstantExpr) {
            // SAFETY: it is a constant expression, as checked.
            return Some(unsafe { LLVMGetConstOpcode(self.raw) });
        }
        None
    }

    pub(crate) fn address_space(self) -> Option<u32> {
        self.ty().scalar().address_space()
    }

    /// The pointer that this one is a constant number of bytes past, and that number.
    pub(crate) fn strip_constant_offset(self) -> (Self, i64) {
        assert!(self.ty().address_space().is_some());
        let (module, mut offset) = (self.module, 0);
        // SAFETY: it is a pointer, as checked, and of that module.
        let base =
            unsafe { bridge::mlirHsacoStripConstantOffset(module.raw, self.raw, &mut offset) };
        (module.value(base), offset)
    }

    /// The constants inside its operands, down to globals and without plain ones.
    pub(crate) fn nested_constants(self) -> Vec<Self> {
        let parts_of = |value: Self| {
            let operands = value.operands();
            operands.filter(|part| part.is_constant() && !part.is_plain_constant())
        };
        reachable(parts_of(self), |constant| {
            let compound = constant.as_global().is_none().then_some(constant);
            compound.into_iter().flat_map(parts_of)
        })
    }
}

impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl Eq for Value<'_> {}

impl Hash for Value<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.raw.hash(hasher);
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // SAFETY: the printer takes IR that is not verified, and gives its text away.
        let text = unsafe { bridge::take_message(LLVMPrintValueToString(self.raw)) };
        formatter.write_str(text.trim())
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
