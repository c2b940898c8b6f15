//! From a document's bytes to code objects, with MLIR's lowering on the way.

mod language;
mod limits;
mod request;

pub use language::Language;
#[cfg(feature = "driver")]
pub use {limits::MAX_BYTES, request::Compiled};
pub use request::Request;
