//! The ways in which HIP allocates device memory.

use std::collections::HashMap;
use std::ffi::c_void;
use std::ptr;

use crate::error::Result;
use crate::hip::{self, Failure, Hip, Status, Stream};

/// Where each live address came from, so that it goes back the same way.
pub type Allocations = HashMap<usize, Allocator>;

#[derive(Clone, Copy)]
pub enum Allocator {
    Pool,
    Plain,
    Managed,
}

impl Allocator {
    /// # Safety
    /// `stream` is null or live.
    pub unsafe fn allocate(self, hip: &Hip, bytes: usize, stream: Stream) -> Result<*mut c_void> {
        let mut pointer = ptr::null_mut();
        // SAFETY: `pointer` is writable, and the caller vouches for `stream`.
        let (function, outcome) = unsafe {
            match self {
                Self::Pool => (
                    "hipMallocAsync",
                    hip.hipMallocAsync(&mut pointer, bytes, stream),
                ),
                Self::Plain => ("hipMalloc", hip.hipMalloc(&mut pointer, bytes)),
                Self::Managed => (
                    "hipMallocManaged",
                    hip.hipMallocManaged(&mut pointer, bytes, hip::MEM_ATTACH_GLOBAL),
                ),
            }
        };
        outcome?;
        // HIP 5's pool reports success when it has run out.
        if pointer.is_null() {
            return Err(Failure::out_of_memory(function).into());
        }
        Ok(pointer)
    }

    /// # Safety
    /// `pointer` is live and from this allocator, and `stream` is null or live.
    pub unsafe fn free(self, hip: &Hip, pointer: *mut c_void, stream: Stream) -> Status {
        match self {
            // SAFETY: the caller vouches for `pointer` and `stream`.
            Self::Pool => unsafe { hip.hipFreeAsync(pointer, stream) },
            // SAFETY: the caller vouches for `pointer`. This waits for the device, so work in
            // flight keeps its memory.
            Self::Plain | Self::Managed => unsafe { hip.hipFree(pointer) },
        }
    }
}
