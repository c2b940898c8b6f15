//! The passes. To add one, add a variant to [`PassKind`], and its function to `run.rs`.

mod kind;
mod pass;
mod report_once;
mod run;

pub use kind::PassKind;
pub use pass::HsacoPass;
