//! The contexts that documents are read into.
//!
//! Making one and freeing one take a sixth of a small compilation's time, so a helper thread does
//! both for a process that compiles again and again. No context serves twice: it keeps its named
//! types and its resources, which would clash with the next document's.

use super::{bridge, handles::Context};
use mlir_hsaco_core::{Result, internal::with_helper};
use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicBool, Ordering},
};

static FRESH: Mutex<Option<OwnContext>> = Mutex::new(None);
static USED: Mutex<Option<OwnContext>> = Mutex::new(None);

/// A context with our translations loaded. It starts without threads.
pub(super) struct OwnContext(Context<'static>);

impl OwnContext {
    pub fn take() -> Self {
        exchange(&FRESH, None).unwrap_or_else(Self::new)
    }

    fn new() -> Self {
        let context = bridge::mlirHsacoCreateMlirContext();
        // SAFETY: no other thread knows of the context.
        unsafe { context.load_translations() };
        Self(context)
    }

    /// # Safety
    /// The handle, and all that is made with it, is gone before we are.
    pub unsafe fn handle(&self) -> Context<'static> {
        self.0
    }

    /// Leaves it for the next helper to free.
    pub fn retire(self) {
        // SAFETY: no handle is left. A forked child could not wait for the context's threads.
        unsafe { bridge::mlirHsacoSetThreading(self.0, false) };
        exchange(&USED, Some(self));
    }
}

impl Drop for OwnContext {
    fn drop(&mut self) {
        // SAFETY: it is ours, and `handle`'s callers have let go of it.
        unsafe { bridge::mlirHsacoDestroyMlirContext(self.0) }
    }
}

/// Runs `work`, and meanwhile frees the last document's context and makes the next one's.
pub fn with_next_context<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    // The command has only one document.
    static IS_FIRST: AtomicBool = AtomicBool::new(true);
    if IS_FIRST.swap(false, Ordering::Relaxed) {
        return work();
    }
    let help = || {
        exchange(&USED, None);
        exchange(&FRESH, Some(OwnContext::new()));
    };
    with_helper(help, work)
}

fn exchange(slot: &Mutex<Option<OwnContext>>, new: Option<OwnContext>) -> Option<OwnContext> {
    let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
    std::mem::replace(&mut slot, new)
}
