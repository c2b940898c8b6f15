//! Keeps `fork` from copying the process while another thread holds a lock of ours, LLVM's or
//! lld's. That thread would not exist in the child, which would wait for it for ever.
//!
//! Our code runs in sections, and `fork` waits until no other thread is in one. A section is left
//! for the user's code, which may need what the forking thread holds, such as Python's GIL, and
//! for any wait on other threads.

use super::option_turns;
use std::{
    cell::Cell,
    mem::ManuallyDrop,
    sync::{
        PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard,
        atomic::{AtomicBool, Ordering},
    },
};

/// Sections share it, and `fork` takes it alone.
static GATE: RwLock<()> = RwLock::new(());

// With nothing to drop, these can be used while their thread ends.
thread_local! {
    static SECTION: Cell<Option<ManuallyDrop<RwLockReadGuard<'static, ()>>>> = const { Cell::new(None) };
    static FORKING: Cell<Option<ManuallyDrop<RwLockWriteGuard<'static, ()>>>> = const { Cell::new(None) };
}

/// Runs `work` in a section.
pub fn without_fork<T>(work: impl FnOnce() -> T) -> T {
    static IS_REGISTERED: AtomicBool = AtomicBool::new(false);
    if !IS_REGISTERED.swap(true, Ordering::Relaxed) {
        // SAFETY: the handlers are plain functions, which C forgets if this library is unloaded.
        unsafe { libc::pthread_atfork(Some(before_fork), Some(after_fork), Some(in_child)) };
    }
    let _restore = Restore(set_in_section(true));
    work()
}

/// Runs `work` outside any section. The caller holds no lock.
pub fn allowing_fork<T>(work: impl FnOnce() -> T) -> T {
    let _restore = Restore(set_in_section(false));
    work()
}

/// Returns whether the thread was in one.
fn set_in_section(is_wanted: bool) -> bool {
    let held = SECTION.take().map(ManuallyDrop::into_inner);
    let was_in_section = held.is_some();
    if is_wanted {
        let guard = held.unwrap_or_else(|| GATE.read().unwrap_or_else(PoisonError::into_inner));
        SECTION.set(Some(ManuallyDrop::new(guard)));
    }
    was_in_section
}

struct Restore(bool);

impl Drop for Restore {
    fn drop(&mut self) {
        set_in_section(self.0);
    }
}

extern "C" fn before_fork() {
    // From within a section it is we who fork, to run a program at once.
    let held = SECTION.take();
    if held.is_none() {
        let guard = GATE.write().unwrap_or_else(PoisonError::into_inner);
        FORKING.set(Some(ManuallyDrop::new(guard)));
    }
    SECTION.set(held);
}

extern "C" fn after_fork() {
    drop(FORKING.take().map(ManuallyDrop::into_inner));
}

extern "C" fn in_child() {
    // Without the gate, another thread may have held any lock.
    if let Some(_gate) = FORKING.take().map(ManuallyDrop::into_inner) {
        option_turns::forget_other_threads();
    }
}
