//! lld's ELF driver, in process and in memory. It is a part of `mlir-hsaco`, with no stable
//! interface of its own.

use llvm_sys::{core::*, prelude::LLVMMemoryBufferRef};
use std::{
    ffi::{CStr, CString, c_char, c_void},
    ptr, slice,
    sync::{Mutex, PoisonError},
};

#[repr(C)]
struct Input {
    name: *const c_char,
    data: *const u8,
    size: usize,
}

#[repr(C)]
struct Link {
    arguments: *const *const c_char,
    argument_count: usize,
    inputs: *const Input,
    input_count: usize,
    output: LLVMMemoryBufferRef,
    messages: *mut c_char,
}

unsafe extern "C" {
    safe fn mlirHsacoLldEnter();
    safe fn mlirHsacoLldLeave();
    fn mlirHsacoLldLink(link: *mut c_void);
}

/// The C++ function that links, to be called once with the pointer that comes with it.
pub type Entry = unsafe extern "C" fn(*mut c_void);

/// A hash of this crate's sources and of lld's archives, for cache keys.
pub const FINGERPRINT: &str = env!("SOURCE_FINGERPRINT");

const ARGUMENTS: [&CStr; 6] = [
    c"ld.lld",
    c"-shared",
    c"--no-undefined",
    c"--threads=1",
    c"-o",
    // lld unlinks its output before it writes it, and this path can name no file.
    c"/dev/null/output",
];

/// Links `objects` into a shared object, or returns what lld said.
///
/// `call` makes the call into C++, so that it can guard it against crashes while the lock on
/// lld's global context is held outside the guard.
pub fn link_shared(
    objects: &[&[u8]],
    call: impl FnOnce(Entry, *mut c_void) -> Result<(), String>,
) -> Result<Vec<u8>, String> {
    static LINKER: Mutex<()> = Mutex::new(());

    let names: Vec<_> = (0..objects.len())
        .map(|index| CString::new(format!("unit{index}.o")).expect("the name has no NUL"))
        .collect();
    let inputs: Vec<_> = (objects.iter().zip(&names))
        .map(|(object, name)| Input {
            name: name.as_ptr(),
            data: object.as_ptr(),
            size: object.len(),
        })
        .collect();
    let arguments: Vec<_> = (ARGUMENTS.iter().map(|argument| argument.as_ptr()))
        .chain(inputs.iter().map(|input| input.name))
        .collect();
    let mut link = Link {
        arguments: arguments.as_ptr(),
        argument_count: arguments.len(),
        inputs: inputs.as_ptr(),
        input_count: inputs.len(),
        output: ptr::null_mut(),
        messages: ptr::null_mut(),
    };

    let lock = LINKER.lock().unwrap_or_else(PoisonError::into_inner);
    mlirHsacoLldEnter();
    let outcome = call(mlirHsacoLldLink, (&raw mut link).cast());
    mlirHsacoLldLeave();
    drop(lock);
    outcome?;
    assert!(!link.messages.is_null(), "`call` did not run the linker");

    // SAFETY: the shim ran to its end and gave us its messages and, unless null, the output.
    unsafe {
        let messages = CStr::from_ptr(link.messages).to_string_lossy().into_owned();
        LLVMDisposeMessage(link.messages);
        if link.output.is_null() {
            return Err(messages.trim().to_owned());
        }
        let start = LLVMGetBufferStart(link.output).cast();
        let bytes = slice::from_raw_parts(start, LLVMGetBufferSize(link.output)).to_vec();
        LLVMDisposeMemoryBuffer(link.output);
        Ok(bytes)
    }
}
