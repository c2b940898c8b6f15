//! Strings on their way across the bridge.

use std::{marker::PhantomData, ptr, slice};

/// Borrowed bytes. It is not `Copy`, so that one that a sink lends cannot be kept.
#[repr(C)]
#[derive(Clone)]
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

    fn bytes(&self) -> &[u8] {
        // An empty `StringRef` may be null, which a slice may not.
        if self.size == 0 {
            return &[];
        }
        // SAFETY: it was made from a slice or a `StringRef` that lives as long as it does.
        unsafe { slice::from_raw_parts(self.data, self.size) }
    }

    pub fn to_string_lossy(&self) -> String {
        String::from_utf8_lossy(self.bytes()).into_owned()
    }

    /// Empty if it is not UTF-8.
    pub fn into_str(self) -> &'a str {
        // SAFETY: a text that is owned, and not lent by a sink, has its bytes for all of `'a`.
        let bytes: &'a [u8] = unsafe { &*ptr::from_ref(self.bytes()) };
        str::from_utf8(bytes).unwrap_or_default()
    }
}
