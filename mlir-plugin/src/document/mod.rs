//! From a document's bytes to code objects, with MLIR's lowering on the way.

mod language;
mod limits;
mod request;
mod without_mlir;

pub use language::Language;
#[cfg(feature = "driver")]
pub use limits::MAX_BYTES;
#[cfg(feature = "driver")]
pub use request::Embedding;
pub use request::{Compiled, Request};
pub use without_mlir::locate_in_text;
