//! What to compile.

use super::ArgumentNames;
use crate::{
    analysis::isa_text,
    config::Options,
    host::{CORES, Guard, Interrupt, run_on_free_cores},
    llvm::Module,
    support::Result,
};
use llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef};

/// Runs a task for each index below a count, and returns when all have.
pub type Executor<'a> = dyn Fn(usize, &(dyn Fn(usize) + Sync)) + 'a;

pub enum Body<'a> {
    /// Makes the module, anew each time.
    Ir(Box<dyn Fn(Guard) -> Result<Module> + Sync + 'a>),
    Isa(&'a [u8]),
}

/// One module for [`Compiler::compile`](crate::Compiler::compile).
pub struct Input<'a> {
    pub(crate) name: String,
    pub(crate) body: Body<'a>,
    executor: Option<Box<Executor<'a>>>,
    pub(crate) argument_names: ArgumentNames,
    pub(crate) wants_listings: bool,
    pub(crate) has_spare_thread: bool,
    pub(crate) thread_limit: Option<usize>,
}

impl<'a> Input<'a> {
    fn of_ir(name: &str, load: impl Fn(Guard) -> Result<Module> + Sync + 'a) -> Self {
        Self::new(name, Body::Ir(Box::new(load)))
    }

    fn new(name: &str, body: Body<'a>) -> Self {
        Self {
            name: name.into(),
            body,
            executor: None,
            argument_names: ArgumentNames::new(),
            wants_listings: false,
            has_spare_thread: true,
            thread_limit: None,
        }
    }

    /// LLVM text or bitcode. The name is for the log, and for the files of `report-dir` and
    /// `dump-dir`.
    pub fn llvm(name: &str, bytes: &'a [u8]) -> Self {
        Self::of_ir(name, move |guard| Module::parse(without_mark(bytes), guard))
    }

    /// Assembly text, such as [`CodeObject::isa`](crate::CodeObject::isa) gives. Of the hooks, only
    /// `on_code_object` runs on it.
    pub fn isa(name: &str, text: &'a [u8]) -> Self {
        Self::new(name, Body::Isa(without_mark(text)))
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
        Self::of_ir(name, move |guard| unsafe {
            Module::from_front_end(guard, |context| create(context, guard))
        })
    }

    /// Also keeps the optimised IR and the ISA as text. This bypasses the cache.
    #[must_use]
    pub fn with_listings(mut self) -> Self {
        self.wants_listings = true;
        self
    }

    /// Runs the parts of a module on the host's threads, in place of threads of our own.
    /// `executor(count, task)` must call `task` once with each index below `count`, and then return.
    #[must_use]
    pub fn with_executor(mut self, executor: impl Fn(usize, &(dyn Fn(usize) + Sync)) + 'a) -> Self {
        self.executor = Some(Box::new(executor));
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

    /// Leaves the executor to `split-kernels`. Other parts get threads of our own, while fewer than
    /// so many compile: a thread that waits for MLIR's pool takes on other modules, and so could not
    /// make those wait for an equal one.
    #[doc(hidden)]
    pub fn with_thread_limit(mut self, limit: usize) -> Self {
        self.thread_limit = Some(limit);
        self
    }

    /// What it says of the options, for those that the compiler's leave open.
    #[doc(hidden)]
    pub fn own_options(&self) -> Options {
        match self.body {
            Body::Isa(text) => match isa_text::target_id(&String::from_utf8_lossy(text)) {
                Some(chip) => Options::new().with_chip(chip),
                None => Options::new(),
            },
            Body::Ir(_) => Options::new(),
        }
    }

    pub(crate) fn has_executor(&self) -> bool {
        self.executor.is_some()
    }

    pub(crate) fn execute(
        &self,
        count: usize,
        task: &(dyn Fn(usize) + Sync),
        uses_host_threads: bool,
        interrupt: &Interrupt,
    ) {
        let limit = self.thread_limit.unwrap_or(*CORES);
        match &self.executor {
            Some(executor) if uses_host_threads => executor(count, task),
            _ => interrupt.during(|| run_on_free_cores(count, limit, task)),
        }
    }
}

/// Without a byte-order mark.
fn without_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text)
}
