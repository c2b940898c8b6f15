//! `libmlir_hsaco.so`: the plugin, and the C API that `include/mlir-hsaco/mlir-hsaco.h` documents.
//!
//! References and boxes stand for C's pointers, so the header's rules are what makes these sound.

#![allow(non_snake_case)]

// Each module imports only from those below it.

mod compiler;
mod passes;

mod options;
mod result;

mod job;

mod error;

mod handles;
mod text;

// A static host has no use for it, and may have an entry point of its own.
#[cfg(not(llvm_static))]
hsaco::plugin!("gpu-to-hsaco", hsaco::DefaultHooks);
