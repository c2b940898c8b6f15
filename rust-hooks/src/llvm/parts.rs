//! Taking a module apart, and putting its parts together.

use super::{Global, Module, Variable};
use crate::{host::Guard, support::Result};
use llvm_sys::{LLVMLinkage::*, LLVMUnnamedAddr, LLVMVisibility, core::*};
use std::ptr;

/// The metadata of a variable that another unit of the code object defines.
const BORROWED: &str = "mlir_hsaco.borrowed";

impl Module {
    /// Links the bitcode of one part or more.
    pub(crate) fn merge(parts: &[impl AsRef<[u8]>], guard: Guard) -> Result<Self> {
        let mut module = Self::parse(parts[0].as_ref(), guard)?;
        for part in &parts[1..] {
            module.link_whole(part.as_ref())?;
        }
        Ok(module)
    }
}

impl Global<'_> {
    /// Lets the linker see it, by this name. The code object exports no more for that.
    pub(crate) fn share_as(self, name: &str) {
        self.set_name(name);
        self.set_linkage(LLVMExternalLinkage);
        // SAFETY: this is a global, and no longer a local one, which could have no visibility.
        unsafe { LLVMSetVisibility(self.raw, LLVMVisibility::LLVMHiddenVisibility) }
    }

    /// Whether the code object's dynamic symbols have it, unless the optimiser removes it.
    pub(crate) fn is_visible(self) -> bool {
        // SAFETY: this is a global.
        let visibility = unsafe { LLVMGetVisibility(self.raw) };
        !self.is_local()
            && !self.is_imported()
            && visibility != LLVMVisibility::LLVMHiddenVisibility
    }

    /// Leaves a variable's definition to another unit. A value stays, for the optimiser to read.
    pub(crate) fn borrow_from_other_unit(self) {
        assert!(self.as_variable().is_some());
        self.leave_comdat();
        if !self.is_declaration() {
            self.set_linkage(LLVMAvailableExternallyLinkage);
        }
        // SAFETY: it is a variable, as checked. The node is of its context.
        unsafe {
            let node = LLVMMDNodeInContext2(self.module.context, ptr::null_mut(), 0);
            LLVMGlobalSetMetadata(self.raw, self.module.metadata_kind(BORROWED), node);
        }
    }

    pub(super) fn is_borrowed(self) -> bool {
        self.as_variable().is_some() && self.integer_metadata(BORROWED).is_some()
    }
}

impl Variable<'_> {
    /// Whether nothing in the module depends on where it is.
    pub(crate) fn has_unnamed_address(self) -> bool {
        // SAFETY: this is a global.
        unsafe { LLVMGetUnnamedAddress(self.raw) != LLVMUnnamedAddr::LLVMNoUnnamedAddr }
    }
}
