//! Strings on their way across the bridge.

use std::{marker::PhantomData, slice};

/// Borrowed bytes. It is not `Copy`, so that one that a sink lends cannot be kept.
#[repr(C)]
pub struct Text<'a> {
    data: *const u8,
    size: usize,
    lifetime: PhantomData<&'a [u8]>,
}

impl<'a> Text<'a> {
    pub fn new(text: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        let bytes = text.as_ref();
        Self {
            data: bytes.as_ptr(),
            size: bytes.len(),
            lifetime: PhantomData,
        }
    }

    pub fn to_string_lossy(&self) -> String {
        // An empty `StringRef` may be null, which a slice may not.
        if self.size == 0 {
            return String::new();
        }
        // SAFETY: it was made from a slice or a `StringRef` that lives as long as it does.
        let bytes = unsafe { slice::from_raw_parts(self.data, self.size) };
        String::from_utf8_lossy(bytes).into_owned()
    }
}
