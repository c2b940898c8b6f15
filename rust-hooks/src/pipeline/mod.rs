//! Takes one module through the stages and the hooks, with the cache around them.

mod adopt;
mod compilation;
mod configuration;
mod flow;
#[cfg(test)]
mod key_tests;
mod partition;
mod pressure;
mod recipe;
mod replay;
mod units;
mod warm_up;

pub use compilation::Services;
pub use configuration::Configuration;
pub use flow::compile;
