//! Atomic operations and fences.

use super::{Builder, Instruction, Op, attributes::c_text, bridge, builder::UNNAMED};
use crate::support::ffi::{Str, strings};
use llvm_sys::core::*;

pub use llvm_sys::LLVMAtomicOrdering as Ordering;

impl Instruction<'_> {
    /// An atomic operation's scope. The system's is the empty one.
    pub(crate) fn atomic_scope(self) -> Option<String> {
        // SAFETY: it takes any instruction.
        strings(|sink| unsafe { bridge::mlirHsacoAtomicScope(self.raw, sink) }).pop()
    }

    /// What an `atomicrmw` does, such as `add`.
    pub(crate) fn atomic_operation(self) -> Option<String> {
        if !self.is_a(Op::LLVMAtomicRMW) {
            return None;
        }
        // SAFETY: it is an `atomicrmw`, as checked.
        strings(|sink| unsafe { bridge::mlirHsacoAtomicOperation(self.raw, sink) }).pop()
    }

    /// For a `cmpxchg`, that of its success and that of its failure.
    fn orderings(self) -> Vec<Ordering> {
        // SAFETY: each function is given an instruction of a class that it takes.
        unsafe {
            match self.op() {
                Some(Op::LLVMLoad | Op::LLVMStore | Op::LLVMFence | Op::LLVMAtomicRMW) => {
                    vec![LLVMGetOrdering(self.raw)]
                }
                Some(Op::LLVMAtomicCmpXchg) => vec![
                    LLVMGetCmpXchgSuccessOrdering(self.raw),
                    LLVMGetCmpXchgFailureOrdering(self.raw),
                ],
                _ => Vec::new(),
            }
        }
    }

    fn is_at_least(self, ordering: Ordering) -> bool {
        let strong_enough = [
            ordering,
            Ordering::LLVMAtomicOrderingAcquireRelease,
            Ordering::LLVMAtomicOrderingSequentiallyConsistent,
        ];
        let orderings = self.orderings();
        orderings.iter().any(|it| strong_enough.contains(it))
    }

    pub(crate) fn acquires(self) -> bool {
        !self.is_a(Op::LLVMStore) && self.is_at_least(Ordering::LLVMAtomicOrderingAcquire)
    }

    pub(crate) fn releases(self) -> bool {
        !self.is_a(Op::LLVMLoad) && self.is_at_least(Ordering::LLVMAtomicOrderingRelease)
    }

    /// For a `cmpxchg`, that of its success.
    pub(crate) fn ordering(self) -> Ordering {
        let first = self.orderings().first().copied();
        first.unwrap_or(Ordering::LLVMAtomicOrderingNotAtomic)
    }

    pub(crate) fn set_ordering(self, ordering: Ordering) {
        assert!(self.atomic_scope().is_some());
        // SAFETY: it is an atomic operation or a fence, as checked.
        unsafe {
            match self.op() {
                Some(Op::LLVMAtomicCmpXchg) => LLVMSetCmpXchgSuccessOrdering(self.raw, ordering),
                _ => LLVMSetOrdering(self.raw, ordering),
            }
        }
    }

    /// Keeps a `cmpxchg` from failing for no reason.
    pub(crate) fn make_strong(self) {
        assert!(self.is_a(Op::LLVMAtomicCmpXchg));
        // SAFETY: it is a `cmpxchg`, as checked.
        unsafe { LLVMSetWeak(self.raw, 0) }
    }

    /// Whether it orders a kind of memory, `global` or `local`. Tags may limit it to one.
    pub(crate) fn orders(self, memory: &str) -> bool {
        let prefix = Str::new("amdgpu-synchronize-as");
        // SAFETY: it takes any instruction.
        let tags =
            strings(|sink| unsafe { bridge::mlirHsacoMemoryModelTags(self.raw, prefix, sink) });
        tags.is_empty() || tags.iter().any(|it| it == memory)
    }

    /// Replaces an `atomicrmw` on an integer by a loop that does the same.
    pub(crate) fn expand_to_compare_and_swap(self) {
        assert!(self.is_a(Op::LLVMAtomicRMW) && self.ty().is_integer() && !self.is_erased());
        // SAFETY: it is such an instruction, and in a block, as checked.
        let result = unsafe { bridge::mlirHsacoCompareAndSwapLoop(self.raw) };
        self.replace_with(self.module.value(result));
    }
}

impl<'m> Builder<'m> {
    pub(crate) fn fence(&self, ordering: Ordering, scope: &str) -> Instruction<'m> {
        let (name, size) = c_text(scope);
        // SAFETY: the name has that length, and the scope is of this context.
        let raw = unsafe {
            let scope = LLVMGetSyncScopeID(self.module.context, name, size as usize);
            LLVMBuildFenceSyncScope(self.at(), ordering, scope, UNNAMED)
        };
        Instruction(self.module.value(raw))
    }
}
