//! From MLIR text or bytecode to code objects, with the lowering on the way.

mod limits;
mod request;

pub use limits::{MAX_BYTES, check_limits};
pub use request::{Compiled, Embedding, Request};
