//! The part of HIP's C interface that we call. It is the same in HIP 5 and 6, but for the
//! layout of the device properties.

mod library;
mod status;

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::mem;

use crate::error::Result;
use crate::settings::Settings;
use library::Library;
pub use status::{Failure, Status};

// Values of `hipDeviceAttribute_t`.
pub const MAX_THREADS_PER_BLOCK: c_int = 56;
pub const MAX_THREADS_PER_MULTIPROCESSOR: c_int = 57;
pub const MULTIPROCESSOR_COUNT: c_int = 63;
pub const MAX_SHARED_MEMORY_PER_BLOCK: c_int = 74;
pub const MEMORY_POOLS_SUPPORTED: c_int = 88;

pub const EVENT_DEFAULT: c_uint = 0;
pub const EVENT_DISABLE_TIMING: c_uint = 2;
pub const LIMIT_STACK_SIZE: c_int = 0;
pub const MEM_ATTACH_GLOBAL: c_uint = 1;
pub const MEM_POOL_ATTR_RELEASE_THRESHOLD: c_int = 4;
pub const MEMCPY_DEFAULT: c_int = 4;

/// Room for either layout of `hipDeviceProp_t`: 792 bytes in HIP 5, and 1472 in HIP 6.
#[repr(C, align(8))]
pub struct Properties([u8; PROPERTIES_BYTES]);

const PROPERTIES_BYTES: usize = 1472;
const ARCH_NAME_OFFSET_HIP_5: usize = 396;
const ARCH_NAME_OFFSET_HIP_6: usize = 1160;

macro_rules! handles {
    ($($name:ident),*) => {$(
        /// One of HIP's opaque pointers. We never look behind it, and the default is null.
        #[repr(transparent)]
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $name(usize);
    )*};
}

handles!(Event, Function, Module, Pool, Stream);

/// Declares each function once: its slot, its look-up, and a method that checks its status.
macro_rules! functions {
    ($(fn $name:ident($($argument:ident: $type:ty),*);)*) => {
        /// An open HIP library. A function that it lacks fails when it is called.
        #[allow(non_snake_case)]
        pub struct Hip {
            error_name: Option<status::GetErrorName>,
            $($name: Option<unsafe extern "C" fn($($type),*) -> c_int>,)*
        }

        #[allow(non_snake_case, clippy::too_many_arguments, clippy::missing_transmute_annotations)]
        impl Hip {
            pub fn open(settings: &Settings) -> Result<Self> {
                let library = Library::find(settings)?;
                // SAFETY: each type is that of HIP's header, a null address becomes `None`, and
                // the library is never closed.
                unsafe {
                    Ok(Self {
                        error_name: mem::transmute(library.symbol("hipGetErrorName")),
                        $($name: mem::transmute(library.symbol(stringify!($name))),)*
                    })
                }
            }

            $(pub unsafe fn $name(&self, $($argument: $type),*) -> Status {
                let function = self.$name.ok_or(Failure::Missing(stringify!($name)))?;
                // SAFETY: the caller meets HIP's conditions for this function.
                let returned = unsafe { function($($argument),*) };
                status::check(stringify!($name), returned, self.error_name)
            })*
        }
    };
}

functions! {
    fn hipRuntimeGetVersion(version: *mut c_int);
    fn hipGetDeviceCount(count: *mut c_int);
    fn hipGetDevice(device: *mut c_int);
    fn hipSetDevice(device: c_int);
    fn hipDeviceGetAttribute(value: *mut c_int, attribute: c_int, device: c_int);
    fn hipDeviceGetLimit(value: *mut usize, limit: c_int);
    fn hipDeviceSetLimit(limit: c_int, value: usize);
    fn hipGetDeviceProperties(properties: *mut Properties, device: c_int);
    fn hipGetDevicePropertiesR0600(properties: *mut Properties, device: c_int);

    fn hipModuleLoadData(module: *mut Module, image: *const c_void);
    fn hipModuleUnload(module: Module);
    fn hipModuleGetFunction(function: *mut Function, module: Module, name: *const c_char);
    fn hipModuleLaunchKernel(
        function: Function,
        grid_x: c_uint, grid_y: c_uint, grid_z: c_uint,
        block_x: c_uint, block_y: c_uint, block_z: c_uint,
        shared_bytes: c_uint, stream: Stream, params: *mut *mut c_void, extra: *mut *mut c_void
    );
    fn hipModuleLaunchCooperativeKernel(
        function: Function,
        grid_x: c_uint, grid_y: c_uint, grid_z: c_uint,
        block_x: c_uint, block_y: c_uint, block_z: c_uint,
        shared_bytes: c_uint, stream: Stream, params: *mut *mut c_void
    );

    fn hipStreamCreate(stream: *mut Stream);
    fn hipStreamDestroy(stream: Stream);
    fn hipStreamSynchronize(stream: Stream);
    fn hipStreamWaitEvent(stream: Stream, event: Event, flags: c_uint);
    fn hipEventCreateWithFlags(event: *mut Event, flags: c_uint);
    fn hipEventDestroy(event: Event);
    fn hipEventRecord(event: Event, stream: Stream);
    fn hipEventSynchronize(event: Event);
    fn hipEventElapsedTime(milliseconds: *mut f32, start: Event, stop: Event);

    fn hipDeviceGetDefaultMemPool(pool: *mut Pool, device: c_int);
    fn hipMemPoolSetAttribute(pool: Pool, attribute: c_int, value: *mut c_void);
    fn hipMallocAsync(pointer: *mut *mut c_void, bytes: usize, stream: Stream);
    fn hipFreeAsync(pointer: *mut c_void, stream: Stream);
    fn hipMalloc(pointer: *mut *mut c_void, bytes: usize);
    fn hipMallocManaged(pointer: *mut *mut c_void, bytes: usize, flags: c_uint);
    fn hipFree(pointer: *mut c_void);
    fn hipMemcpyAsync(
        to: *mut c_void, from: *const c_void, bytes: usize, kind: c_int, stream: Stream
    );
    fn hipMemsetD16Async(to: *mut c_void, value: u16, count: usize, stream: Stream);
    fn hipMemsetD32Async(to: *mut c_void, value: c_int, count: usize, stream: Stream);
    fn hipHostRegister(host: *mut c_void, bytes: usize, flags: c_uint);
    fn hipHostUnregister(host: *mut c_void);
    fn hipHostGetDevicePointer(device: *mut *mut c_void, host: *mut c_void, flags: c_uint);
}

impl Hip {
    pub fn has_pool_functions(&self) -> bool {
        self.hipDeviceGetDefaultMemPool.is_some()
            && self.hipMemPoolSetAttribute.is_some()
            && self.hipMallocAsync.is_some()
            && self.hipFreeAsync.is_some()
    }

    /// Whether HIP says that it is from before this version.
    pub fn is_older_than(&self, major: c_int, minor: c_int) -> bool {
        let mut version = 0;
        // SAFETY: `version` is writable.
        let status = unsafe { self.hipRuntimeGetVersion(&mut version) };
        status.is_ok() && version < major * 10_000_000 + minor * 100_000
    }

    /// The device's target id, such as `gfx942:sramecc+:xnack-`.
    pub fn target_of(&self, device: c_int) -> Result<String> {
        let mut properties = Properties([0; PROPERTIES_BYTES]);
        // SAFETY: `properties` is large enough for the layout that either function writes.
        let offset = unsafe {
            if self.hipGetDevicePropertiesR0600.is_some() {
                self.hipGetDevicePropertiesR0600(&mut properties, device)?;
                ARCH_NAME_OFFSET_HIP_6
            } else {
                self.hipGetDeviceProperties(&mut properties, device)?;
                ARCH_NAME_OFFSET_HIP_5
            }
        };
        let name = CStr::from_bytes_until_nul(&properties.0[offset..]).unwrap_or_default();
        Ok(name.to_string_lossy().into_owned())
    }
}
