//! Strings and bytes on their way to and from C.

use std::{
    ffi::{CStr, CString, c_char},
    slice,
};

/// A string argument. Only C can make one, and it promises a terminated string or NULL.
#[repr(transparent)]
pub struct Text(*const c_char);

impl Text {
    pub fn optional(&self) -> Option<String> {
        if self.0.is_null() {
            return None;
        }
        // SAFETY: it is not null, so the header's rules make it a terminated string.
        let text = unsafe { CStr::from_ptr(self.0) };
        Some(text.to_string_lossy().into_owned())
    }

    /// NULL counts as empty.
    pub fn owned(&self) -> String {
        self.optional().unwrap_or_default()
    }
}

pub fn for_c(text: &str) -> CString {
    CString::new(text.replace('\0', "\\00")).expect("no NUL is left")
}

/// # Safety
/// `data` points to `size` bytes, unless it is NULL.
pub unsafe fn bytes<'a>(data: *const u8, size: usize) -> &'a [u8] {
    if data.is_null() {
        &[]
    } else {
        // SAFETY: the caller's promise.
        unsafe { slice::from_raw_parts(data, size) }
    }
}
