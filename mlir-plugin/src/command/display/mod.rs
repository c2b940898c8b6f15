//! What the user reads.

pub mod diagnostics;
pub mod isa;
pub mod progress;
pub mod table;
pub mod terminal;
