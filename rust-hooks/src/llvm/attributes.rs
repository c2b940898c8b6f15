//! Attributes of functions and of their parameters.

use super::{Function, Type};
use crate::support::ffi::copy_text;
use llvm_sys::{LLVMAttributeFunctionIndex as FUNCTION, core::*, prelude::*};

#[derive(Clone, Copy)]
pub enum Position {
    Function,
    Parameter(usize),
}

/// The number of one of LLVM's own attributes, such as `noalias`.
pub(super) fn kind(name: &str) -> u32 {
    // SAFETY: the name has that length.
    let kind = unsafe { LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) };
    assert!(kind != 0, "LLVM has no attribute {name}");
    kind
}

/// Whether the name is one of LLVM's own attributes, and so no string attribute's.
pub fn is_builtin_attribute(name: &str) -> bool {
    // SAFETY: the name has that length.
    unsafe { LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) != 0 }
}

/// Text as the C API takes it.
pub(super) fn c_text(text: &str) -> (*const std::ffi::c_char, u32) {
    let size = text.len().try_into().expect("the text is under 4 GiB");
    (text.as_ptr().cast(), size)
}

impl<'m> Function<'m> {
    /// The value of a string attribute, such as `amdgpu-flat-work-group-size`.
    pub fn attribute(self, name: &str) -> Option<String> {
        let (name, name_size) = c_text(name);
        // SAFETY: this is a function, and what is found by a string is a string attribute.
        unsafe {
            let found = LLVMGetStringAttributeAtIndex(self.raw, FUNCTION, name, name_size);
            if found.is_null() {
                return None;
            }
            let mut size = 0;
            let value = LLVMGetStringAttributeValue(found, &mut size);
            Some(copy_text(value, size as usize))
        }
    }

    /// Adds or replaces a string attribute.
    pub fn set_attribute(self, name: &str, value: &str) {
        let ((name, name_size), (value, size)) = (c_text(name), c_text(value));
        // SAFETY: LLVM copies both strings, and the attribute is of this function's context.
        unsafe {
            let context = self.module.context;
            let attribute = LLVMCreateStringAttribute(context, name, name_size, value, size);
            LLVMAddAttributeAtIndex(self.raw, FUNCTION, attribute);
        }
    }

    /// Removes a string attribute, if it is there.
    pub fn remove_attribute(self, name: &str) {
        let (name, size) = c_text(name);
        // SAFETY: this is a function, and the name has that length.
        unsafe { LLVMRemoveStringAttributeAtIndex(self.raw, FUNCTION, name, size) }
    }

    pub(super) fn find(self, position: Position, name: &str) -> Option<LLVMAttributeRef> {
        // SAFETY: this is a function, and LLVM finds nothing at a position that it lacks.
        let found = unsafe { LLVMGetEnumAttributeAtIndex(self.raw, position.index(), kind(name)) };
        (!found.is_null()).then_some(found)
    }

    /// Whether it has one of LLVM's own attributes, such as `noalias`.
    pub(crate) fn has(self, position: Position, name: &str) -> bool {
        self.find(position, name).is_some()
    }

    /// Adds an attribute that has no value.
    pub(crate) fn add(self, position: Position, name: &str) {
        // SAFETY: the attribute is of this function's context.
        unsafe {
            let attribute = LLVMCreateEnumAttribute(self.module.context, kind(name), 0);
            LLVMAddAttributeAtIndex(self.raw, position.index(), attribute);
        }
    }

    pub(crate) fn remove(self, position: Position, name: &str) {
        // SAFETY: this is a function, and removing what is not there does nothing.
        unsafe { LLVMRemoveEnumAttributeAtIndex(self.raw, position.index(), kind(name)) }
    }

    /// Removes all of LLVM's own attributes there.
    pub(crate) fn remove_all(self, position: Position) {
        // SAFETY: this is a function, each number is an attribute's, and removing what is not there
        // does nothing.
        unsafe {
            for kind in 1..LLVMGetLastEnumAttributeKind() {
                LLVMRemoveEnumAttributeAtIndex(self.raw, position.index(), kind);
            }
        }
    }

    /// Makes a parameter `byval(ty) align(alignment)`, or the same with `byref`.
    pub(crate) fn set_pointee(self, position: Position, name: &str, ty: Type<'m>, alignment: u32) {
        assert!(matches!(name, "byval" | "byref") && alignment.is_power_of_two());
        let (context, ty) = (self.module.context, self.module.own_type(ty));
        // SAFETY: those two take a type and `align` a power of two, both of this context.
        unsafe {
            let pointee = LLVMCreateTypeAttribute(context, kind(name), ty);
            let alignment = LLVMCreateEnumAttribute(context, kind("align"), alignment.into());
            LLVMAddAttributeAtIndex(self.raw, position.index(), pointee);
            LLVMAddAttributeAtIndex(self.raw, position.index(), alignment);
        }
    }

    /// The type of a parameter's `byval` or `byref`.
    pub(crate) fn pointee_type(self, position: Position, name: &str) -> Option<Type<'m>> {
        assert!(matches!(name, "byval" | "byref"));
        // SAFETY: those two have a type.
        let ty = unsafe { LLVMGetTypeAttributeValue(self.find(position, name)?) };
        Some(self.module.wrap_type(ty))
    }

    /// The bytes of a parameter's `align`.
    pub(crate) fn stated_alignment(self, position: Position) -> Option<u64> {
        let attribute = self.find(position, "align")?;
        // SAFETY: `align` has a number.
        Some(unsafe { LLVMGetEnumAttributeValue(attribute) })
    }
}

impl Position {
    pub(super) fn index(self) -> u32 {
        match self {
            Self::Function => FUNCTION,
            Self::Parameter(index) => index as u32 + 1,
        }
    }
}
