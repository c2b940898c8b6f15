//! Types, and constants of them.

use super::{Module, Value, bridge};
use crate::support::abridge;
use llvm_sys::{LLVMTypeKind::*, core::*, prelude::*, target::*};
use std::{
    fmt,
    hash::{Hash, Hasher},
    ptr,
};

/// A type. Its `Display` form is LLVM's, such as `<4 x float>`.
#[derive(Clone, Copy)]
pub struct Type<'m> {
    pub(super) raw: LLVMTypeRef,
    module: &'m Module,
}

impl Module {
    pub(super) fn wrap_type(&self, raw: LLVMTypeRef) -> Type<'_> {
        Type { raw, module: self }
    }

    /// The raw handle of a type, once it is known to be of this module's context.
    pub(super) fn own_type(&self, ty: Type) -> LLVMTypeRef {
        assert!(ptr::eq(ty.module, self), "{ty} is another module's type");
        ty.raw
    }

    /// `void`.
    pub fn void_type(&self) -> Type<'_> {
        // SAFETY: the context lives as long as the module.
        self.wrap_type(unsafe { LLVMVoidTypeInContext(self.context) })
    }

    /// An integer type of 1 to 1024 bits.
    pub fn integer_type(&self, bits: u32) -> Type<'_> {
        assert!((1..=1024).contains(&bits), "no integer has {bits} bits");
        // SAFETY: LLVM allows that width.
        self.wrap_type(unsafe { LLVMIntTypeInContext(self.context, bits) })
    }

    /// `float`.
    pub fn f32_type(&self) -> Type<'_> {
        // SAFETY: the context lives as long as the module.
        self.wrap_type(unsafe { LLVMFloatTypeInContext(self.context) })
    }

    /// `double`.
    pub fn f64_type(&self) -> Type<'_> {
        // SAFETY: the context lives as long as the module.
        self.wrap_type(unsafe { LLVMDoubleTypeInContext(self.context) })
    }

    /// A pointer into an [address space](super::address_space).
    pub fn pointer_type(&self, space: u32) -> Type<'_> {
        assert!(space < 1 << 24, "there is no address space {space}");
        // SAFETY: the number fits the 24 bits that LLVM has for it.
        self.wrap_type(unsafe { LLVMPointerTypeInContext(self.context, space) })
    }

    pub(super) fn function_type(&self, result: Type, parameters: &[Type]) -> Type<'_> {
        let result = self.own_type(result);
        let mut raw: Vec<_> = parameters.iter().map(|&ty| self.own_type(ty)).collect();
        // SAFETY: all the types are of this context, and LLVM copies the list.
        self.wrap_type(unsafe { LLVMFunctionType(result, raw.as_mut_ptr(), raw.len() as u32, 0) })
    }
}

impl<'m> Type<'m> {
    /// The llvm-sys handle.
    pub fn as_raw(self) -> LLVMTypeRef {
        self.raw
    }

    pub(super) fn kind(self) -> llvm_sys::LLVMTypeKind {
        // SAFETY: a type lives as long as its context.
        unsafe { LLVMGetTypeKind(self.raw) }
    }

    /// Whether it is `void`.
    pub fn is_void(self) -> bool {
        self.kind() == LLVMVoidTypeKind
    }

    /// Whether it is a scalar integer type.
    pub fn is_integer(self) -> bool {
        self.kind() == LLVMIntegerTypeKind
    }

    /// Whether it is a scalar floating-point type.
    pub fn is_float(self) -> bool {
        self.float_name().is_some()
    }

    /// A pointer type's address space.
    pub fn address_space(self) -> Option<u32> {
        let is_pointer = self.kind() == LLVMPointerTypeKind;
        // SAFETY: only a pointer type is asked.
        is_pointer.then(|| unsafe { LLVMGetPointerAddressSpace(self.raw) })
    }

    /// A vector's element type, or else the type itself.
    pub fn scalar(self) -> Self {
        if self.lanes().is_none() {
            return self;
        }
        // SAFETY: it is a vector type, as checked.
        let element = unsafe { LLVMGetElementType(self.raw) };
        self.module.wrap_type(element)
    }

    /// A constant of this integer type.
    pub fn integer(self, value: u64) -> Value<'m> {
        let Some(bits) = self.integer_bits() else {
            panic!("{self} is no integer type");
        };
        let value = value & (u64::MAX >> (64 - bits.min(64)));
        // SAFETY: it is an integer type, and the value fits it.
        let constant = unsafe { LLVMConstInt(self.raw, value, 0) };
        self.module.value(constant)
    }

    /// A constant of this floating-point type.
    pub fn float(self, value: f64) -> Value<'m> {
        assert!(self.scalar().is_float(), "{self} is no floating-point type");
        // SAFETY: it is a floating-point type or a vector of one, as checked.
        self.module.value(unsafe { LLVMConstReal(self.raw, value) })
    }

    pub(crate) fn poison(self) -> Value<'m> {
        assert!(!self.is_void() && self.kind() != LLVMFunctionTypeKind);
        // SAFETY: a value can have this type, as checked.
        self.module.value(unsafe { LLVMGetPoison(self.raw) })
    }

    pub(crate) fn integer_bits(self) -> Option<u32> {
        self.is_integer()
            // SAFETY: only an integer type is asked.
            .then(|| unsafe { LLVMGetIntTypeWidth(self.raw) })
    }

    pub(crate) fn float_name(self) -> Option<&'static str> {
        Some(match self.kind() {
            LLVMHalfTypeKind => "f16",
            LLVMBFloatTypeKind => "bf16",
            LLVMFloatTypeKind => "f32",
            LLVMDoubleTypeKind => "f64",
            LLVMX86_FP80TypeKind => "f80",
            LLVMFP128TypeKind | LLVMPPC_FP128TypeKind => "f128",
            _ => return None,
        })
    }

    pub(crate) fn lanes(self) -> Option<u32> {
        let is_vector = self.kind() == LLVMVectorTypeKind;
        // SAFETY: only a vector type is asked.
        is_vector.then(|| unsafe { LLVMGetVectorSize(self.raw) })
    }

    /// The bits of a number, or of one lane of a vector of numbers.
    pub(crate) fn lane_bits(self) -> u32 {
        let lane = self.scalar();
        assert!(lane.is_sized());
        // SAFETY: it has a size, as checked, and the layout lives as long as the module.
        unsafe { LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(self.module.raw), lane.raw) as u32 }
    }

    /// `lane`, or a vector of as many lanes as this type has.
    pub(crate) fn with_lane(self, lane: Self) -> Self {
        self.lanes().map_or(lane, |lanes| lane.vector(lanes))
    }

    /// The same with integers of any width.
    pub(crate) fn with_integer_bits(self, bits: u32) -> Self {
        assert!((1..=1 << 23).contains(&bits));
        // SAFETY: LLVM allows that width.
        let lane = unsafe { LLVMIntTypeInContext(self.module.context, bits) };
        self.with_lane(self.module.wrap_type(lane))
    }

    pub(crate) fn is_aggregate(self) -> bool {
        matches!(self.kind(), LLVMStructTypeKind | LLVMArrayTypeKind)
    }

    /// A struct's fields. Other types have none.
    pub(crate) fn fields(self) -> Vec<Self> {
        if self.kind() != LLVMStructTypeKind {
            return Vec::new();
        }
        // SAFETY: it is a struct type, as checked, and the indices are in range.
        unsafe {
            (0..LLVMCountStructElementTypes(self.raw))
                .map(|index| {
                    self.module
                        .wrap_type(LLVMStructGetTypeAtIndex(self.raw, index))
                })
                .collect()
        }
    }

    pub(crate) fn array_element(self) -> Option<Self> {
        let is_array = self.kind() == LLVMArrayTypeKind;
        // SAFETY: only an array type is asked.
        is_array.then(|| unsafe { self.module.wrap_type(LLVMGetElementType(self.raw)) })
    }

    /// The type at an index of a struct or an array, if it has that index.
    pub(crate) fn element(self, index: u32) -> Option<Self> {
        let Some(element) = self.array_element() else {
            return self.fields().get(index as usize).copied();
        };
        // SAFETY: it is an array type, as tested.
        (u64::from(index) < unsafe { LLVMGetArrayLength2(self.raw) }).then_some(element)
    }

    /// As an instruction spells it: a named struct is its name alone.
    pub(crate) fn short_name(self) -> String {
        let text = self.to_string();
        abridge(text.split(" = type ").next().unwrap_or_default())
    }

    pub(crate) fn is_scalable(self) -> bool {
        // SAFETY: it takes any type.
        unsafe { bridge::mlirHsacoIsScalable(self.raw) }
    }

    pub(crate) fn array(self, length: u64) -> Self {
        assert!(self.is_sized());
        // SAFETY: an array can hold any type that has a size.
        let array = unsafe { LLVMArrayType2(self.raw, length) };
        self.module.wrap_type(array)
    }

    pub(crate) fn vector(self, lanes: u32) -> Self {
        assert!(lanes > 0 && (self.is_float() || self.is_integer()));
        // SAFETY: a vector can hold that many numbers, as checked.
        let vector = unsafe { LLVMVectorType(self.raw, lanes) };
        self.module.wrap_type(vector)
    }

    /// Whether its size is a fixed number of bytes.
    pub(crate) fn is_sized(self) -> bool {
        // SAFETY: it takes any type.
        let has_size = unsafe { LLVMTypeIsSized(self.raw) } != 0;
        has_size && !self.is_scalable()
    }

    /// The bytes that a value takes in memory, or zero for a type without a size.
    pub(crate) fn size(self) -> u64 {
        if !self.is_sized() {
            return 0;
        }
        // SAFETY: it has a size, as checked, and the layout lives as long as the module.
        unsafe { LLVMABISizeOfType(LLVMGetModuleDataLayout(self.module.raw), self.raw) }
    }

    pub(crate) fn alignment(self) -> u32 {
        if !self.is_sized() {
            return 1;
        }
        // SAFETY: it has a size, as checked, and the layout lives as long as the module.
        unsafe { LLVMABIAlignmentOfType(LLVMGetModuleDataLayout(self.module.raw), self.raw) }
    }

    /// A function type's result.
    pub(crate) fn result(self) -> Self {
        assert!(self.kind() == LLVMFunctionTypeKind);
        // SAFETY: it is a function type, as checked.
        let result = unsafe { LLVMGetReturnType(self.raw) };
        self.module.wrap_type(result)
    }

    /// Whether a function type takes more arguments than it lists.
    pub(crate) fn is_variadic(self) -> bool {
        assert!(self.kind() == LLVMFunctionTypeKind);
        // SAFETY: it is a function type, as checked.
        unsafe { LLVMIsFunctionVarArg(self.raw) != 0 }
    }
}

impl PartialEq for Type<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl Eq for Type<'_> {}

impl Hash for Type<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.raw.hash(hasher);
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // SAFETY: the printer takes any type, and gives its text away.
        formatter.write_str(&unsafe { bridge::take_message(LLVMPrintTypeToString(self.raw)) })
    }
}

impl fmt::Debug for Type<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
