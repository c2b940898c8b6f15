//! Takes modules and chips to outcomes, for the passes, the command and the APIs alike.

mod program;
mod run;
mod text;

pub use program::{Embedding, Program};
pub use run::Progress;
pub use text::compile_text;
