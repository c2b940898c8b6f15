//! The device libraries, and the user's own bitcode.

pub mod constants;
mod file;
mod link;
mod location;
pub mod old;
mod set;

pub use file::LibraryFile;
pub use link::Linker;
pub use location::{BUILT_IN, LICENSES, find_device_libraries};
pub use set::Libraries;
