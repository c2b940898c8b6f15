//! All that a compilation does to the whole process, and what it asks about it.
//!
//! `docs/architecture.md` lists these effects for the host's author. Add a new one to both.

mod allocator;
mod guard;
mod linker;
mod loaded_llvm;
pub mod log;
mod panics;
mod programs;
mod registry;

pub use allocator::keep_freed_memory;
pub use guard::{Failure, Guard};
pub use linker::link_objects;
pub use loaded_llvm::{foreign_host_version, has_set_llvm_option, llvm_library_path};
pub use panics::catch_panic;
pub use programs::output_of;
pub use registry::{register_back_end, register_tables};
