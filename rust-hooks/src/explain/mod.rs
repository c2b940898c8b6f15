//! Finding what a diagnostic is about, and why the back end failed.

mod back_end;
mod locate;

pub use back_end::explain_failure;
pub use locate::{LoadInput, locate_all};
