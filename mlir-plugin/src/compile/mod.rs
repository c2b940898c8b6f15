//! From `gpu.module`s to code objects. Nothing here changes the program: it lowers copies.

mod arguments;
mod launches;
mod places;
mod plan;
mod source;
mod source_text;
mod target_options;
mod task;

pub use arguments::{ArgumentSource, ArgumentSources};
pub use plan::{Plan, PlannedObject};
pub use source_text::SourceText;
pub use task::{CompiledModule, Outcome, compile_object};
