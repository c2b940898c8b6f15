//! Single operations, their values and their types, for the lowering to read and replace.

mod attribute;
mod editor;
mod flow;
mod op;
mod types;
mod value;

pub use editor::{Editor, Summary};
pub use types::{DYNAMIC, LDS, PRIVATE};
