//! Single operations, their values and their types, for the lowering to read and replace.

mod affine;
mod attribute;
mod editor;
mod flow;
mod op;
mod structure;
mod types;
mod value;

pub use affine::AffineTerm;
pub use editor::{Editor, Summary};
pub use types::{DYNAMIC, LDS, PRIVATE};
