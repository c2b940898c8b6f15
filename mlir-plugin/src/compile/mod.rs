//! From lowered `gpu.module`s to code objects. Nothing here changes the IR.

mod arguments;
mod launches;
mod plan;
mod source_text;
mod target_options;
mod task;

pub use arguments::{ArgumentSource, ArgumentSources};
pub use plan::{Plan, PlannedObject};
pub use source_text::SourceText;
pub use task::{CompiledModule, Outcome, compile_object};
