//! The functions that generated code calls, by subject.

mod devices;
mod host_memory;
mod launch;
mod memory;
mod modules;
mod streams;
