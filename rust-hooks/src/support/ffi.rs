//! Text on its way to and from C++. `Ffi.h` has the other side.

use std::{
    ffi::{c_char, c_void},
    marker::PhantomData,
    slice,
};

/// Borrowed bytes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Str<'a> {
    data: *const c_char,
    size: usize,
    lifetime: PhantomData<&'a [u8]>,
}

impl<'a> Str<'a> {
    pub fn new(bytes: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        let bytes = bytes.as_ref();
        Self {
            data: bytes.as_ptr().cast(),
            size: bytes.len(),
            lifetime: PhantomData,
        }
    }
}

/// Takes strings from C++, during the call that it is passed to.
#[repr(C)]
pub struct Sink<'a> {
    state: *mut c_void,
    receive: unsafe extern "C" fn(*mut c_void, Str),
    lifetime: PhantomData<&'a mut Vec<String>>,
}

/// The strings that `call` gives its sink.
pub fn strings(call: impl FnOnce(Sink)) -> Vec<String> {
    unsafe extern "C" fn receive(state: *mut c_void, text: Str) {
        // SAFETY: `state` is the vector below, and the text is valid during this call.
        unsafe { (*state.cast::<Vec<String>>()).push(copy_text(text.data, text.size)) }
    }
    let mut received = Vec::new();
    call(Sink {
        state: (&raw mut received).cast(),
        receive,
        lifetime: PhantomData,
    });
    received
}

/// # Safety
/// `data` points to `size` bytes, unless `size` is zero.
pub unsafe fn copy_text(data: *const c_char, size: usize) -> String {
    if size == 0 {
        return String::new();
    }
    // SAFETY: the caller's promise.
    String::from_utf8_lossy(unsafe { slice::from_raw_parts(data.cast(), size) }).into_owned()
}
