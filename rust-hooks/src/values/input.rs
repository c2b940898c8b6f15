//! What to compile.

use super::ArgumentNames;
use crate::{host::Guard, llvm::Module, support::Result};
use llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef};
use std::{
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

/// Runs a task for each index below a count, and returns when all have.
pub type Executor<'a> = dyn Fn(usize, &(dyn Fn(usize) + Sync)) + 'a;

/// One module for [`Compiler::compile`](crate::Compiler::compile).
pub struct Input<'a> {
    pub(crate) name: String,
    pub(crate) load: Box<dyn Fn(Guard) -> Result<Module> + Sync + 'a>,
    pub(crate) executor: Box<Executor<'a>>,
    pub(crate) argument_names: ArgumentNames,
    pub(crate) wants_listings: bool,
    pub(crate) has_spare_thread: bool,
}

impl<'a> Input<'a> {
    fn new(name: &str, load: impl Fn(Guard) -> Result<Module> + Sync + 'a) -> Self {
        Self {
            name: name.into(),
            load: Box::new(load),
            executor: Box::new(on_own_threads),
            argument_names: ArgumentNames::new(),
            wants_listings: false,
            has_spare_thread: true,
        }
    }

    /// LLVM text or bitcode. The name is for the log, and for the files of `report-dir` and
    /// `dump-dir`.
    pub fn llvm(name: &str, bytes: &'a [u8]) -> Self {
        Self::new(name, move |guard| {
            Module::parse(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes), guard)
        })
    }

    /// A module that `create` makes in the context that it is given, anew each time.
    ///
    /// # Safety
    /// It must return a module of that context, which the context owns.
    #[doc(hidden)]
    pub unsafe fn from_front_end(
        name: &str,
        create: impl Fn(LLVMContextRef, Guard) -> Result<LLVMModuleRef> + Sync + 'a,
    ) -> Self {
        // SAFETY: the caller's promise.
        Self::new(name, move |guard| unsafe {
            Module::from_front_end(guard, |context| create(context, guard))
        })
    }

    /// Also keeps the optimised IR and the ISA as text. This bypasses the cache.
    #[must_use]
    pub fn with_listings(mut self) -> Self {
        self.wants_listings = true;
        self
    }

    /// Runs the units of `split-kernels` on the host's threads, in place of threads of our own.
    /// `executor(count, task)` must call `task` once with each index below `count`, and then return.
    #[must_use]
    pub fn with_executor(mut self, executor: impl Fn(usize, &(dyn Fn(usize) + Sync)) + 'a) -> Self {
        self.executor = Box::new(executor);
        self.with_spare_thread(false)
    }

    /// For the report.
    #[doc(hidden)]
    pub fn with_argument_names(mut self, names: ArgumentNames) -> Self {
        self.argument_names = names;
        self
    }

    /// Whether a process's first compilation may start a thread to help it.
    #[doc(hidden)]
    pub fn with_spare_thread(mut self, has_spare_thread: bool) -> Self {
        self.has_spare_thread = has_spare_thread;
        self
    }
}

fn on_own_threads(count: usize, task: &(dyn Fn(usize) + Sync)) {
    let next = AtomicUsize::new(0);
    let work = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= count {
                return;
            }
            task(index);
        }
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        for _ in 1..cores.min(count) {
            // With fewer threads than we asked for, the others do more.
            _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}
