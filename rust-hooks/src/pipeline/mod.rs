//! Takes one module through the stages and the hooks, with the cache around them.

mod adopt;
mod balance;
mod build;
mod cached;
mod compilation;
mod configuration;
mod cut;
mod flow;
mod groups;
#[cfg(test)]
mod key_tests;
mod manifest;
mod partition;
mod recipe;
mod renaming;
mod replay;
mod schedules;
mod tries;
#[cfg(test)]
mod try_tests;

pub use compilation::Services;
pub use configuration::Configuration;
pub use flow::compile;
pub use manifest::remember;
pub use renaming::WORKGROUP_BUFFER_PREFIX;
