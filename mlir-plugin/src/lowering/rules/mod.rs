//! Replacements for operations that MLIR lowers wrongly or not at all.
//!
//! A rule looks at one operation, and writes what takes its place. `kernel.rs` and `host/` put the
//! rules in order, among MLIR's own passes.

pub mod allocation;
pub mod atomic_promises;
pub mod atomics;
pub mod bounds_checks;
pub mod ceiling_division;
pub mod contraction;
pub mod copy;
pub mod debugging;
pub mod elementwise;
mod float_bits;
mod identity;
pub mod int_to_float;
mod lds_reuse;
pub mod llvm_math;
pub mod masks;
pub mod narrow_index;
pub mod negative_strides;
pub mod packed_vectors;
pub mod powers;
pub mod small_floats;
pub mod unsupported;
pub mod vector_access;
pub mod vector_bounds;
pub mod vector_positions;
