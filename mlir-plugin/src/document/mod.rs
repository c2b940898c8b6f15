//! From a document's bytes to code objects, with MLIR's lowering on the way.

mod language;
mod limits;
mod request;

pub use language::Language;
pub use request::Request;
#[cfg(feature = "driver")]
pub use {limits::MAX_BYTES, request::Compiled};
