//! A copy of a program, for changes that must happen all at once or not at all.

use super::{bridge, rewriter::Rewriter};
use std::mem::ManuallyDrop;

/// A copy of a rewriter's root.
pub struct Draft<'r> {
    original: &'r mut Rewriter,
    rewriter: ManuallyDrop<Rewriter>,
}

impl<'r> Draft<'r> {
    pub fn of(original: &'r mut Rewriter) -> Self {
        // SAFETY: cloning only reads. The context outlives `original`, and we free the copy.
        let root = unsafe { bridge::mlirHsacoClone(original.root()) };
        // SAFETY: we lend nothing but the rewriter, and free the root after it.
        let rewriter = ManuallyDrop::new(unsafe { Rewriter::new(root) });
        Self { original, rewriter }
    }

    pub fn rewriter(&mut self) -> &mut Rewriter {
        &mut self.rewriter
    }

    /// Gives the original the draft's attributes and body.
    pub fn commit(self) {
        // SAFETY: one is a copy of the other, and no handle borrows either rewriter now.
        unsafe { bridge::mlirHsacoTakeContents(self.original.root(), self.rewriter.root()) }
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        // SAFETY: this is the rewriter's last use.
        let rewriter = unsafe { ManuallyDrop::take(&mut self.rewriter) };
        if let Some(root) = rewriter.finish() {
            // SAFETY: the copy is ours and is in no block. Handles borrow us, so none is left.
            unsafe { bridge::mlirHsacoErase(root) }
        }
    }
}
