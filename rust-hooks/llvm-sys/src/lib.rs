//! The `llvm-sys` of the LLVM that `mlir-hsaco` is built against.

#[cfg(not(feature = "llvm-23"))]
pub use llvm_sys_22::*;
#[cfg(feature = "llvm-23")]
pub use llvm_sys_23::*;
