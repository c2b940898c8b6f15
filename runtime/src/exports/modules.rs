//! Loading a `gpu.binary`, and finding its kernels.

use std::ffi::{CStr, c_char, c_void};
use std::slice;

use crate::binary::read_code_objects;
use crate::error::Error;
use crate::hip::Function;
use crate::modules::ModuleId;
use crate::runtime::{enter, enter_to_release};
use crate::sync::lock;

/// Takes a copy of a code object or a bundle.
///
/// # Safety
/// `binary` is null or holds `bytes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuModuleLoad(binary: *const u8, bytes: usize) -> ModuleId {
    let binary = if binary.is_null() {
        &[]
    } else {
        // SAFETY: the caller vouches for the length.
        unsafe { slice::from_raw_parts(binary, bytes) }
    };
    enter(|runtime| {
        let objects = read_code_objects(binary)?;
        Ok(lock(&runtime.modules).add(objects))
    })
}

/// MLIR calls this for an object in assembly format, which only CUDA's driver can load.
#[unsafe(no_mangle)]
pub extern "C" fn mgpuModuleLoadJIT(_assembly: *const c_void, _opt_level: i32) -> ModuleId {
    Error::new(
        "the gpu.binary holds assembly text, which HIP cannot load",
        "Compile the gpu.module with gpu-to-hsaco-binary",
    )
    .exit()
}

/// Unloads a module from every device.
#[unsafe(no_mangle)]
pub extern "C" fn mgpuModuleUnload(id: ModuleId) {
    enter_to_release(|runtime| lock(&runtime.modules).unload(&runtime.hip, id))
}

/// The `hipFunction_t` of a kernel on the current device. MLIR asks before every launch.
///
/// # Safety
/// `name` is a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuModuleGetFunction(id: ModuleId, name: *const c_char) -> Function {
    // SAFETY: the caller vouches for `name`.
    let name = unsafe { CStr::from_ptr(name) };
    enter(|runtime| {
        let device = runtime.devices.current(&runtime.hip)?;
        if let Some(bytes) = runtime.settings.stack_size {
            device.set_stack_limit_once(&runtime.hip, bytes)?;
        }
        lock(&runtime.modules).function(&runtime.hip, id, device.index, name)
    })
}
