//! Putting code objects in the IR.

pub mod attribute;
pub mod binary;
mod dynamic_lds;
