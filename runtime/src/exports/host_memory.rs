//! Lets the device reach memory that the host allocated.

use std::ffi::c_void;
use std::{ptr, slice};

use crate::error::Error;
use crate::runtime::{enter, enter_to_release};

/// MLIR's memref descriptor. One of unknown rank is a `MemRef<0>` with its sizes and strides
/// following it.
#[repr(C)]
pub struct MemRef<const RANK: usize> {
    allocated: *mut c_void,
    aligned: *mut c_void,
    offset: isize,
    sizes: [isize; RANK],
    strides: [isize; RANK],
}

/// The start and the length of the bytes from a memref's lowest element to its highest.
///
/// # Safety
/// `memref` points to a descriptor of this rank.
unsafe fn span(
    rank: usize,
    memref: *const MemRef<0>,
    element_bytes: isize,
) -> Option<(*mut c_void, usize)> {
    // SAFETY: the caller vouches for the descriptor, which ends in `2 * rank` integers.
    let (head, shape) = unsafe {
        let shape = slice::from_raw_parts(memref.add(1).cast::<isize>(), 2 * rank);
        (&*memref, shape)
    };
    let (sizes, strides) = shape.split_at(rank);
    if sizes.contains(&0) {
        return None;
    }
    let (mut lowest, mut highest) = (head.offset, head.offset);
    for (size, stride) in sizes.iter().zip(strides) {
        let reach = (size - 1) * stride;
        lowest += reach.min(0);
        highest += reach.max(0);
    }
    let start = head.aligned.wrapping_byte_offset(lowest * element_bytes);
    Some((start, ((highest - lowest + 1) * element_bytes) as usize))
}

/// Pins host memory and maps it for the device.
///
/// # Safety
/// `host` holds `bytes`, and stays allocated until it is unregistered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuMemHostRegister(host: *mut c_void, bytes: usize) {
    enter(|runtime| {
        // SAFETY: the caller vouches for the buffer.
        unsafe { runtime.hip.hipHostRegister(host, bytes, 0) }.map_err(|failure| {
            Error::from(failure).cannot(format_args!("register {bytes} bytes of host memory"))
        })
    })
}

/// Undoes [`mgpuMemHostRegister`].
///
/// # Safety
/// The device has no further use for the memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuMemHostUnregister(host: *mut c_void) {
    // SAFETY: HIP looks the address up, and the caller vouches that it is idle.
    enter_to_release(|runtime| Ok(unsafe { runtime.hip.hipHostUnregister(host) }?))
}

/// Registers the memory of a memref with any strides.
///
/// # Safety
/// `memref` points to a descriptor of this rank, whose memory suits [`mgpuMemHostRegister`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuMemHostRegisterMemRef(
    rank: usize,
    memref: *const MemRef<0>,
    element_bytes: isize,
) {
    // SAFETY: the caller vouches for the descriptor and its memory.
    unsafe {
        if let Some((start, bytes)) = span(rank, memref, element_bytes) {
            mgpuMemHostRegister(start, bytes);
        }
    }
}

/// Undoes [`mgpuMemHostRegisterMemRef`].
///
/// # Safety
/// `memref` points to a descriptor of this rank, whose memory suits [`mgpuMemHostUnregister`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuMemHostUnregisterMemRef(
    rank: usize,
    memref: *const MemRef<0>,
    element_bytes: isize,
) {
    // SAFETY: the caller vouches for the descriptor and its memory.
    unsafe {
        if let Some((start, _)) = span(rank, memref, element_bytes) {
            mgpuMemHostUnregister(start);
        }
    }
}

/// The device's view of a registered `memref<?xf32>`.
#[unsafe(no_mangle)]
pub extern "C" fn mgpuMemGetDeviceMemRef1dFloat(
    _allocated: *mut c_void,
    aligned: *mut c_void,
    offset: isize,
    size: isize,
    stride: isize,
) -> MemRef<1> {
    device_view::<f32>(aligned, offset, size, stride)
}

/// The device's view of a registered `memref<?xi32>`.
#[unsafe(no_mangle)]
pub extern "C" fn mgpuMemGetDeviceMemRef1dInt32(
    _allocated: *mut c_void,
    aligned: *mut c_void,
    offset: isize,
    size: isize,
    stride: isize,
) -> MemRef<1> {
    device_view::<i32>(aligned, offset, size, stride)
}

fn device_view<T>(host: *mut c_void, offset: isize, size: isize, stride: isize) -> MemRef<1> {
    // Only the elements were registered, and in a subview they start after the base pointer.
    let skipped = offset * size_of::<T>() as isize;
    let base = if size == 0 {
        host
    } else {
        device_address(host.wrapping_byte_offset(skipped)).wrapping_byte_offset(-skipped)
    };
    MemRef {
        allocated: base,
        aligned: base,
        offset,
        sizes: [size],
        strides: [stride],
    }
}

fn device_address(host: *mut c_void) -> *mut c_void {
    enter(|runtime| {
        let mut device = ptr::null_mut();
        // SAFETY: `device` is writable, and HIP only looks `host` up.
        unsafe { runtime.hip.hipHostGetDevicePointer(&mut device, host, 0) }.map_err(
            |failure| Error::from(failure).with_cure("Pass the memref to gpu.host_register first"),
        )?;
        Ok(device)
    })
}
