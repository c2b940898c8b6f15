//! Finding what a diagnostic is about, why the back end failed, and where it spilled.

mod back_end;
mod locate;
mod spills;

pub use back_end::explain_failure;
pub use locate::{LoadInput, locate_all};
pub use spills::spill_notes;
