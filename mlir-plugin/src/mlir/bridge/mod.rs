//! The Rust side of `bridge/`. The build checks each `#[repr(C)]` type against `bridge/Types.h`.

mod functions;
mod ir;
mod sink;
mod text;
mod types;

pub use functions::*;
pub use ir::*;
pub use sink::{Sink, collect};
pub use text::Text;
pub use types::*;
