//! The copies of LLVM and MLIR that this process has loaded.

use crate::support::ffi::{Sink, Str, strings};
use std::{env, ffi::c_void, mem, path::PathBuf};

unsafe extern "C" {
    safe fn mlirHsacoAddressInLlvm() -> *const c_void;
    safe fn mlirHsacoPathOfObjectAt(address: *const c_void, sink: Sink);
    safe fn mlirHsacoFindCallersWith(text: Str, known: *const c_void, sink: Sink);
}

/// The file that LLVM's code was loaded from, unless we are linked with its archives.
pub fn llvm_library_path() -> Option<PathBuf> {
    if cfg!(llvm_static) {
        return None;
    }
    file_with(mlirHsacoAddressInLlvm())
}

/// The program or the shared library that an address is in.
pub fn file_with(address: *const c_void) -> Option<PathBuf> {
    let path = strings(|sink| mlirHsacoPathOfObjectAt(address, sink)).pop()?;
    // The loader has no name for the program itself.
    if path.is_empty() {
        return env::current_exe().ok();
    }
    Some(path.into())
}

/// The major version of the LLVM that the host program came with, if it is not ours.
pub fn foreign_host_version() -> Option<u32> {
    type GetVersion = unsafe extern "C" fn(*mut u32, *mut u32, *mut u32);
    let (mut major, mut minor, mut patch) = (0, 0, 0);
    // LLVM 16 and later have this function, and the host's comes first in the search.
    // SAFETY: it has had this signature since then, and a null address becomes `None`.
    unsafe {
        let address = libc::dlsym(libc::RTLD_DEFAULT, c"LLVMGetVersion".as_ptr());
        let get_version = mem::transmute::<*mut c_void, Option<GetVersion>>(address)?;
        get_version(&mut major, &mut minor, &mut patch);
    }
    (major.to_string() != env!("LLVM_MAJOR")).then_some(major)
}

/// Whether a file on the call stack has a copy of a library besides the one that `known` is in.
/// `message` is a text that each copy has.
pub fn caller_has_copy(message: &str, known: *const c_void) -> bool {
    !strings(|sink| mlirHsacoFindCallersWith(Str::new(message), known, sink)).is_empty()
}
