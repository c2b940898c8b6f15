//! The passes. To add one, add its file, and a variant to [`PassKind`].

mod attribute;
mod binary;
mod kind;
mod lower;
mod pass;
mod report_once;

pub use kind::PassKind;
pub use pass::HsacoPass;
