//! Data layouts: the sizes of types, and the offsets of their fields.

use super::{Module, Type, bridge};
use llvm_sys::{core::LLVMGetDataLayoutStr, target::*};
use std::ffi::CStr;

pub struct DataLayout(pub(super) LLVMTargetDataRef);

impl DataLayout {
    /// The layout that a module states, if it states one.
    pub fn of(module: &Module) -> Option<Self> {
        // SAFETY: the module keeps the string, which is used at once.
        let text = unsafe { CStr::from_ptr(LLVMGetDataLayoutStr(module.raw)) };
        // SAFETY: the text is that of a layout, so it is valid.
        (!text.is_empty()).then(|| Self(unsafe { LLVMCreateTargetData(text.as_ptr()) }))
    }

    fn text(&self) -> String {
        // SAFETY: LLVM gives the string away.
        unsafe { bridge::take_message(LLVMCopyStringRepOfTargetData(self.0)) }
    }

    pub fn is_big_endian(&self) -> bool {
        // SAFETY: the layout is live.
        unsafe { LLVMByteOrder(self.0) == LLVMByteOrdering::LLVMBigEndian }
    }

    /// The bytes from one element of an array to the next.
    pub fn size_of(&self, ty: Type) -> u64 {
        assert!(ty.is_sized());
        // SAFETY: the type has a size, as checked.
        unsafe { LLVMABISizeOfType(self.0, ty.raw) }
    }

    /// The bytes that a load or a store touches.
    pub fn store_size_of(&self, ty: Type) -> u64 {
        assert!(ty.is_sized());
        // SAFETY: the type has a size, as checked.
        unsafe { LLVMStoreSizeOfType(self.0, ty.raw) }
    }

    pub fn alignment_of(&self, ty: Type) -> u64 {
        assert!(ty.is_sized());
        // SAFETY: the type has a size, as checked.
        unsafe { LLVMABIAlignmentOfType(self.0, ty.raw) }.into()
    }

    /// Each element of a struct or an array, and where it starts. Other types have none.
    pub fn elements_of<'m>(&self, ty: Type<'m>) -> impl Iterator<Item = (Type<'m>, u64)> {
        assert!(ty.is_sized());
        (0..).map_while(move |index| {
            let element = ty.element(index)?;
            if ty.array_element().is_some() {
                return Some((element, u64::from(index) * self.size_of(element)));
            }
            // SAFETY: it is a struct with that field, and has a size, as checked.
            Some((element, unsafe {
                LLVMOffsetOfElement(self.0, ty.raw, index)
            }))
        })
    }
}

impl PartialEq for DataLayout {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

impl Drop for DataLayout {
    fn drop(&mut self) {
        // SAFETY: this is its one owner.
        unsafe { LLVMDisposeTargetData(self.0) }
    }
}

impl Module {
    pub(crate) fn set_data_layout(&self, layout: &DataLayout) {
        // SAFETY: the module copies the layout.
        unsafe { LLVMSetModuleDataLayout(self.raw, layout.0) }
    }
}
