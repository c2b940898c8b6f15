//! What the user reads.

pub mod diagnostics;
mod llvm_text;
pub mod progress;
pub mod table;
pub mod terminal;
