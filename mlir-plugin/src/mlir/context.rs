//! A context's threads and dialects.

use super::{
    bridge,
    handles::{Context, Location},
};
use mlir_hsaco_core::internal::{Interrupt, wait_for_threads, without_fork};
use std::ffi::c_void;

type Task<'a> = &'a (dyn Fn(usize) + Sync);

impl<'c> Context<'c> {
    /// A location lives as long as its context, even if the operation that had it does not.
    pub fn keep(self, location: Location) -> Location<'c> {
        // SAFETY: the location is alive.
        let own = unsafe { bridge::mlirHsacoContextOfLocation(location) };
        assert!(own == self, "it is another context's");
        // SAFETY: it is this context's, as checked.
        unsafe { location.with_any_lifetime() }
    }

    /// Loads the dialects and translations that a pass manager would have.
    ///
    /// # Safety
    /// No other thread uses the context, unless they are loaded already.
    pub unsafe fn load_translations(self) {
        // SAFETY: the caller's promise.
        unsafe { bridge::mlirHsacoPrepareContext(self) }
    }

    /// One, if its threads are turned off.
    pub(super) fn thread_count(self) -> usize {
        // SAFETY: the context is alive, and this only reads it.
        unsafe { bridge::mlirHsacoThreadCount(self) }
    }

    /// Runs `task` for each index below `count`, on the context's threads. A panic in it aborts.
    pub fn parallel_for(self, count: usize, interrupt: &Interrupt, task: Task) {
        unsafe extern "C" fn run(task: *const c_void, index: usize) {
            // SAFETY: it points to the argument of `parallel_for`, which has not returned.
            let task = unsafe { *task.cast::<Task>() };
            without_fork(|| task(index));
        }
        if count == 1 {
            return without_fork(|| task(0));
        }
        // SAFETY: `run` gets the state that it expects, which is `Sync`, and MLIR returns only when
        // all of the calls have.
        let run_all =
            || unsafe { bridge::mlirHsacoParallelFor(self, count, run, (&raw const task).cast()) };
        wait_for_threads(|| interrupt.during(run_all))
    }
}
