//! The handles of MLIR's C API.

use std::ffi::c_void;

#[repr(C)]
pub struct MlirOperation {
    pub ptr: *mut c_void,
}

#[repr(C)]
pub struct MlirPass {
    pub ptr: *mut c_void,
}
