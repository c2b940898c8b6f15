//! The host side of MLIR's `gpu` dialect on AMD GPUs: `libmlir_hsaco_runtime.so`.
//!
//! `exports` has the `mgpu*` functions that MLIR's lowering calls. They reach the state of the
//! process through `runtime`, and do their work with a HIP library that `hip` opens at run
//! time. Generated code checks no results, so every failure ends the process with a message.

mod binary;
mod device;
mod dispatch;
mod error;
mod exports;
mod hip;
mod launch;
mod memory;
mod modules;
mod profiler;
mod runtime;
mod settings;
mod stack;
mod sync;
