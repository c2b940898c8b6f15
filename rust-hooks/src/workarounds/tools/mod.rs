//! What the workarounds are made of. Each starts with `use super::tools::*`.

pub mod apply;
mod context;
mod definition;
mod divisions;
mod hiding;
mod isa;
mod memory;
mod patterns;
pub mod retries;
mod stack;

pub use context::Context;
pub use definition::{ALL_CHIPS, Remedy, Retry, Stage, Workaround};
pub use divisions::*;
pub use hiding::*;
pub use isa::{IsaInstruction, successors};
pub use memory::*;
pub use patterns::*;
pub use stack::*;

pub(crate) use crate::llvm::{BitFacts, Builder, Instruction, Module, Op, Op::*, Value};
