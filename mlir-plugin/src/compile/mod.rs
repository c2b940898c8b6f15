//! From lowered `gpu.module`s to code objects. Nothing here changes the IR.

mod arguments;
mod launches;
mod plan;
mod program;
mod source_text;
mod target_options;
mod task;

pub use arguments::{NamesByModule, name_arguments};
pub use plan::{Plan, PlannedObject};
pub use program::{CompiledModule, Program};
pub use source_text::SourceText;
pub use task::Task;
