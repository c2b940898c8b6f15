//! The ways in.

mod compiler;
mod installation;

pub use compiler::Compiler;
pub use installation::Installation;
