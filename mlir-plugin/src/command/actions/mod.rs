//! What the command line can ask for.

pub mod compile;
pub mod inspect;
pub mod status;
