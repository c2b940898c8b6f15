//! What the user reads.

pub mod diagnostics;
pub mod isa;
mod llvm_text;
pub mod progress;
pub mod table;
pub mod terminal;
