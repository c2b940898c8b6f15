//! Device memory: allocation, from the pool where there is one, and copies and fills.

use std::ffi::c_void;

use crate::error::{Error, Result};
use crate::hip::{self, Hip, Status, Stream};
use crate::memory::Allocator;
use crate::runtime::{Runtime, enter, enter_to_release};
use crate::sync::lock;

/// Allocates memory that work on `stream` may use, and the host too if `host_shared` is not 0.
///
/// # Safety
/// `stream` is null or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuMemAlloc(
    bytes: usize,
    stream: Stream,
    host_shared: u8,
) -> *mut c_void {
    enter(|runtime| {
        let allocator = choose_allocator(runtime, host_shared != 0)?;
        // An empty memref gets a byte, because HIP answers 0 with a null pointer or an error.
        // SAFETY: the caller vouches for `stream`.
        let pointer = unsafe { allocator.allocate(&runtime.hip, bytes.max(1), stream) }
            .map_err(|error| error.cannot(format_args!("allocate {bytes} bytes")))?;
        lock(&runtime.allocations).insert(pointer.addr(), allocator);
        Ok(pointer)
    })
}

fn choose_allocator(runtime: &Runtime, host_shared: bool) -> Result<Allocator> {
    if host_shared {
        return Ok(Allocator::Managed);
    }
    let device = runtime.devices.current(&runtime.hip)?;
    if device.has_pool(&runtime.hip, runtime.settings.pool_release_threshold)? {
        Ok(Allocator::Pool)
    } else {
        Ok(Allocator::Plain)
    }
}

/// Frees memory from [`mgpuMemAlloc`] once the work now on `stream` is done.
///
/// # Safety
/// `stream` is null or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuMemFree(pointer: *mut c_void, stream: Stream) {
    if pointer.is_null() {
        return;
    }
    enter_to_release(|runtime| {
        // Forgotten first: once it is free, another thread may be given the same address.
        let Some(allocator) = lock(&runtime.allocations).remove(&pointer.addr()) else {
            return Err(Error::new(
                format!("cannot free {pointer:p}: it is not a live allocation"),
                "Pass each result of gpu.alloc to gpu.dealloc once, and nothing else",
            ));
        };
        // SAFETY: `pointer` is live and from this allocator. The caller vouches for `stream`.
        Ok(unsafe { allocator.free(&runtime.hip, pointer, stream) }?)
    })
}

/// Queues a copy. HIP tells host memory from device memory by its address.
///
/// # Safety
/// Both buffers hold `bytes`, and `stream` is null or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuMemcpy(
    to: *mut c_void,
    from: *const c_void,
    bytes: usize,
    stream: Stream,
) {
    // SAFETY: the caller vouches for the buffers and the stream.
    queue_unless_empty(bytes, |hip| unsafe {
        hip.hipMemcpyAsync(to, from, bytes, hip::MEMCPY_DEFAULT, stream)
    })
}

/// Queues a fill with `count` 32-bit values.
///
/// # Safety
/// `to` holds that many, and `stream` is null or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuMemset32(to: *mut c_void, value: i32, count: usize, stream: Stream) {
    // SAFETY: the caller vouches for the buffer and the stream.
    queue_unless_empty(count, |hip| unsafe {
        hip.hipMemsetD32Async(to, value, count, stream)
    })
}

/// Queues a fill with `count` 16-bit values.
///
/// MLIR passes an `i16` and leaves the rest of its register undefined, whereas a `u16`
/// parameter would promise Rust that it is zero.
///
/// # Safety
/// `to` holds that many, and `stream` is null or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuMemset16(to: *mut c_void, value: u32, count: usize, stream: Stream) {
    // SAFETY: the caller vouches for the buffer and the stream.
    queue_unless_empty(count, |hip| unsafe {
        hip.hipMemsetD16Async(to, value as u16, count, stream)
    })
}

/// An empty host memref may hold a null pointer, which HIP need never see.
fn queue_unless_empty(size: usize, call: impl FnOnce(&Hip) -> Status) {
    if size != 0 {
        enter(|runtime| Ok(call(&runtime.hip)?));
    }
}
