//! What safe Rust cannot do with handles. This compiles, and each case below is one step from it.
//!
//! ```
//! use mlir_hsaco_core::{Job, llvm::*};
//! fn hook(job: &mut Job, kept: &mut Vec<String>) {
//!     _ = job.run_passes("dce");
//!     let first = job.module().instructions().next().unwrap();
//!     let (ty, block) = (first.ty(), first.function().blocks().next().unwrap());
//!     drop((Builder::before(first), ty.is_void(), block.instructions()));
//!     kept.push(first.name());
//!     let opcode = first.opcode();
//!     std::thread::scope(|scope| _ = scope.spawn(|| opcode));
//! }
//! ```
//!
//! Keep a builder across a pipeline:
//!
//! ```compile_fail,E0502
//! use mlir_hsaco_core::{Job, llvm::*};
//! fn hook(job: &mut Job) {
//!     let first = job.module().instructions().next().unwrap();
//!     let builder = Builder::before(first);
//!     _ = job.run_passes("dce");
//!     drop(builder);
//! }
//! ```
//!
//! Keep a block:
//!
//! ```compile_fail,E0502
//! use mlir_hsaco_core::{Job, llvm::*};
//! fn hook(job: &mut Job) {
//!     let first = job.module().instructions().next().unwrap();
//!     let block = first.function().blocks().next().unwrap();
//!     _ = job.run_passes("dce");
//!     block.instructions();
//! }
//! ```
//!
//! Keep a type:
//!
//! ```compile_fail,E0502
//! use mlir_hsaco_core::{Job, llvm::*};
//! fn hook(job: &mut Job) {
//!     let first = job.module().instructions().next().unwrap();
//!     let ty = first.ty();
//!     _ = job.run_passes("dce");
//!     ty.is_void();
//! }
//! ```
//!
//! Keep an iterator:
//!
//! ```compile_fail,E0502
//! use mlir_hsaco_core::{Job, llvm::*};
//! fn hook(job: &mut Job) {
//!     let mut all = job.module().instructions();
//!     _ = job.run_passes("dce");
//!     all.next();
//! }
//! ```
//!
//! Keep a value after the hook:
//!
//! ```compile_fail
//! use mlir_hsaco_core::{Job, llvm::*};
//! fn hook(job: &mut Job, kept: &mut Vec<Instruction<'static>>) {
//!     let first = job.module().instructions().next().unwrap();
//!     kept.push(first);
//! }
//! ```
//!
//! Hand a value to another thread:
//!
//! ```compile_fail,E0277
//! use mlir_hsaco_core::{Job, llvm::*};
//! fn hook(job: &mut Job) {
//!     let first = job.module().instructions().next().unwrap();
//!     std::thread::scope(|scope| _ = scope.spawn(move || first.opcode()));
//! }
//! ```
