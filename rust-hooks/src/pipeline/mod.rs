//! Takes one module through the stages and the hooks, with the cache around them.

mod adopt;
mod balance;
mod compilation;
mod configuration;
mod flow;
#[cfg(test)]
mod key_tests;
mod parallel;
mod partition;
mod pressure;
mod recipe;
mod rehearsal;
mod replay;
mod units;

pub use compilation::Services;
pub use configuration::Configuration;
pub use flow::compile;
pub use rehearsal::while_reading;
