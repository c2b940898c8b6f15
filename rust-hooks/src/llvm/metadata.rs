//! Metadata that is a list of constants.

use super::{Global, Instruction, Module, Value, attributes::c_text, bridge};
use crate::support::ffi::{Str, strings};
use llvm_sys::{core::*, prelude::LLVMValueRef};
use std::ptr;

/// The kinds of LLVM's own that are lists of constants. It casts the others' nodes unchecked.
const PLAIN_KINDS: [&str; 15] = [
    "align",
    "dereferenceable",
    "dereferenceable_or_null",
    "fpmath",
    "invariant.group",
    "invariant.load",
    "make.implicit",
    "noalias.addrspace",
    "nofree",
    "nonnull",
    "nontemporal",
    "nosanitize",
    "noundef",
    "range",
    "unpredictable",
];

impl Module {
    pub(super) fn metadata_kind(&self, name: &str) -> u32 {
        let (name, size) = c_text(name);
        // SAFETY: the name has that length, and LLVM copies it.
        unsafe { LLVMGetMDKindIDInContext(self.context, name, size) }
    }

    /// The entries of its table of printf formats.
    pub(crate) fn printf_formats(&self) -> Vec<String> {
        // SAFETY: it takes any module.
        strings(|sink| unsafe { bridge::mlirHsacoListPrintfFormats(self.raw, sink) })
    }

    /// The node's operands, if all are integers.
    ///
    /// # Safety
    /// `node` is a metadata node of this module's context, as a value.
    unsafe fn integers_in(&self, node: LLVMValueRef) -> Option<Vec<u64>> {
        // SAFETY: the caller's promise.
        let count = unsafe { LLVMGetMDNodeNumOperands(node) };
        let integer = |index| {
            // SAFETY: the index is in range. An operand may be null.
            let operand = unsafe { LLVMGetOperand(node, index) };
            self.optional(operand)?.as_integer()
        };
        (0..count).map(integer).collect()
    }
}

impl<'m> Instruction<'m> {
    /// Attaches a metadata node of constants, such as an empty `invariant.load`.
    ///
    /// # Panics
    /// If a value is no constant, or LLVM gives the kind another form.
    pub fn set_metadata(self, kind: &str, constants: &[Value<'m>]) {
        let is_plain =
            PLAIN_KINDS.contains(&kind) || !bridge::mlirHsacoIsFixedMetadataKind(Str::new(kind));
        assert!(is_plain, "the metadata '{kind}' is no list of constants");
        let mut items = Vec::new();
        for &constant in constants {
            assert!(constant.is_constant(), "metadata takes constants");
            // SAFETY: it is a constant of this module, which any node may hold.
            items.push(unsafe { LLVMValueAsMetadata(self.module.own(constant)) });
        }
        let (context, kind) = (self.module.context, self.module.metadata_kind(kind));
        // SAFETY: the items are of this context, and a plain node suits the kind, as checked.
        unsafe {
            let node = LLVMMDNodeInContext2(context, items.as_mut_ptr(), items.len());
            LLVMSetMetadata(self.raw, kind, LLVMMetadataAsValue(context, node));
        }
    }

    pub(crate) fn remove_metadata(self, kind: &str) {
        // SAFETY: this is an instruction, the kind is of its context, and null means no node.
        unsafe { LLVMSetMetadata(self.raw, self.module.metadata_kind(kind), ptr::null_mut()) }
    }

    pub(crate) fn has_metadata(self, kind: &str) -> bool {
        // SAFETY: this is an instruction, and the kind is of its context.
        !unsafe { LLVMGetMetadata(self.raw, self.module.metadata_kind(kind)) }.is_null()
    }
}

impl Global<'_> {
    /// The integers of a function's or a variable's metadata, such as `reqd_work_group_size`.
    pub(crate) fn integer_metadata(self, kind: &str) -> Option<Vec<u64>> {
        assert!(!self.is_alias());
        let (kind, mut count) = (self.module.metadata_kind(kind), 0);
        // SAFETY: the indices are below the count that LLVM gave, and the entries are freed once.
        // An attachment is always a node, and it outlives the entries.
        unsafe {
            let entries = LLVMGlobalCopyAllMetadata(self.raw, &mut count);
            let node = (0..count as u32)
                .find(|&index| LLVMValueMetadataEntriesGetKind(entries, index) == kind)
                .map(|index| LLVMValueMetadataEntriesGetMetadata(entries, index));
            LLVMDisposeValueMetadataEntries(entries);
            let node = LLVMMetadataAsValue(self.module.context, node?);
            self.module.integers_in(node)
        }
    }
}
