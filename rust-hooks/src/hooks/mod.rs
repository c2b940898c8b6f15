//! The points where a user's code joins a compilation.

mod job;
mod points;
mod set;

pub use job::Job;
pub use points::{DefaultHooks, Hooks, keyed};
pub use set::{AfterHooks, HookSet};
