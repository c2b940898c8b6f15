//! From lowered `gpu.module`s to code objects. Nothing here changes the IR.

mod launches;
mod plan;
mod program;
mod target_options;
mod task;

pub use plan::{Plan, PlannedObject};
pub use program::{CompiledModule, Program};
pub use task::Task;
