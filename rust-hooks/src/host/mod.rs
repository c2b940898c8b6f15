//! All that a compilation does to the whole process, and what it asks about it.
//!
//! `docs/architecture.md` lists these effects for the host's author. Add a new one to both.

mod fork;
mod guard;
mod interrupt;
mod linker;
mod llvm_options;
mod loaded_llvm;
mod log;
mod option_turns;
mod panics;
mod programs;
mod registry;
mod threads;

pub use fork::{allowing_fork, without_fork};
pub use guard::{Failure, Guard, function_in};
pub use interrupt::{INTERVAL, Interrupt};
pub use linker::link_objects;
pub use llvm_options::{LlvmOptions, value_of};
pub use loaded_llvm::{caller_has_copy, file_with, foreign_host_version, llvm_library_path};
pub use option_turns::{wait_for_threads, with_llvm_options};
pub use panics::catch_panic;
pub use programs::output_of;
pub use registry::{register_back_end, register_tables};
pub use threads::{Busy, CORES, run_on_free_cores};

/// Runs a piece of our work on a thread that comes from the host: with our log, and with no `fork`
/// in the middle of it.
pub fn enter<T>(work: impl FnOnce() -> T) -> T {
    without_fork(|| log::scoped(work))
}
