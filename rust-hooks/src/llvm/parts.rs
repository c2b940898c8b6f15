//! Taking a module apart, and putting its parts together.

use super::{Global, Module, Variable, bridge};
use crate::{
    host::Guard,
    support::{Result, ffi::Str},
};
use llvm_sys::{LLVMLinkage::*, LLVMUnnamedAddr, LLVMVisibility, core::*};
use std::{collections::HashSet, ptr};

/// The metadata of a variable that another unit of the code object defines.
const BORROWED: &str = "mlir_hsaco.borrowed";

impl Module {
    /// For each function with a body, and then each variable with a value: whether it is a member.
    pub(crate) fn mark_definitions(&self, members: &[Global]) -> Vec<bool> {
        let members: HashSet<_> = members.iter().map(|it| it.as_raw()).collect();
        let all = self
            .functions()
            .map(|it| *it)
            .chain(self.variables().map(|it| *it));
        let definitions = all.filter(|it| !it.is_declaration());
        definitions
            .map(|it| members.contains(&it.as_raw()))
            .collect()
    }

    /// Reads the [marked](Self::mark_definitions) definitions of a valid module's bitcode. They must
    /// include all that they refer to.
    pub(crate) fn parse_part(bitcode: &[u8], is_member: &[bool], guard: Guard) -> Result<Self> {
        let mut module = Self::vacant(guard);
        let mut request = bridge::ParsePart {
            context: module.context,
            bitcode: Str::new(bitcode),
            is_member: is_member.as_ptr(),
            count: is_member.len(),
            module: ptr::null_mut(),
        };
        // SAFETY: the context is live, and the bridge checks the count and has read all when it returns.
        unsafe { module.guarded(bridge::mlirHsacoParsePart, &mut request) }?;
        module.raw = request.module;
        Ok(module)
    }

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
    /// Lets the linker see it. The code object exports no more for that.
    pub(crate) fn lend_to_other_units(self) {
        if self.is_local() {
            // A library may export the same name, and a private one may be no symbol's.
            self.set_name(&format!(
                "shared.{}",
                self.name()
                    .replace(|it: char| !it.is_ascii_alphanumeric(), "_")
            ));
            self.set_linkage(LLVMExternalLinkage);
            // SAFETY: this is a global, and no longer a local one, which could have no visibility.
            unsafe { LLVMSetVisibility(self.raw, LLVMVisibility::LLVMHiddenVisibility) }
        }
    }

    /// Leaves a variable's definition to another unit. Its value stays, for the optimiser to read.
    pub(crate) fn borrow_from_other_unit(self) {
        assert!(self.as_variable().is_some());
        self.set_linkage(LLVMAvailableExternallyLinkage);
        // SAFETY: it is a variable, as checked. The node is of its context.
        unsafe {
            let node = LLVMMDNodeInContext2(self.module.context, ptr::null_mut(), 0);
            LLVMGlobalSetMetadata(self.raw, self.borrowed_kind(), node);
        }
    }

    pub(super) fn is_borrowed(self) -> bool {
        if self.as_variable().is_none() {
            return false;
        }
        let mut count = 0;
        // SAFETY: it is a variable, as tested. Each index is below the count, and the list is freed once.
        unsafe {
            let entries = LLVMGlobalCopyAllMetadata(self.raw, &mut count);
            let mut kinds =
                (0..count as u32).map(|it| LLVMValueMetadataEntriesGetKind(entries, it));
            let is_marked = kinds.any(|kind| kind == self.borrowed_kind());
            LLVMDisposeValueMetadataEntries(entries);
            is_marked
        }
    }

    fn borrowed_kind(self) -> u32 {
        // SAFETY: the pointer and the length are one string's.
        unsafe {
            LLVMGetMDKindIDInContext(
                self.module.context,
                BORROWED.as_ptr().cast(),
                BORROWED.len() as u32,
            )
        }
    }
}

impl Variable<'_> {
    /// Whether nothing in the module depends on where it is.
    pub(crate) fn has_unnamed_address(self) -> bool {
        // SAFETY: this is a global.
        unsafe { LLVMGetUnnamedAddress(self.raw) != LLVMUnnamedAddr::LLVMNoUnnamedAddr }
    }
}
