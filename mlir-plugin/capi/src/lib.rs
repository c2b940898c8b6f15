//! `libmlir_hsaco.so`: the plugin, and the C API that the headers in `include/` document.
//!
//! References and boxes stand for C's pointers, so the header's rules are what makes these sound.

#![allow(non_snake_case)]

// Each module imports only from those below it.

// These take or give handles of MLIR or LLVM, which a host must share with us.
#[cfg(not(feature = "self-contained"))]
mod passes;
#[cfg(not(feature = "self-contained"))]
mod raw_ir;

mod compiler;

mod options;

mod hooks;

mod job;
mod result;

mod error;

#[cfg(not(feature = "self-contained"))]
mod handles;
mod text;

// A static host has no use for it, and may have an entry point of its own.
#[cfg(not(llvm_static))]
hsaco::plugin!("gpu-to-hsaco", hsaco::DefaultHooks);
