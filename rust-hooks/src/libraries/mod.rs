//! The device libraries, and the user's own bitcode.

pub mod constants;
mod file;
mod link;
mod set;

pub use file::LibraryFile;
pub use link::Linker;
pub use set::Libraries;
