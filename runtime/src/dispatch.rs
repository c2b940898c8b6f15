//! Hands a checked launch to HIP.

use std::ffi::c_void;
use std::slice;

use code_object::KernelMetadata;

use crate::error::{Error, Result};
use crate::hip::{Function, Hip, Stream};
use crate::launch::Shape;

/// Either `params` holds `param_count` pointers to the kernel's arguments, or it is null and
/// `extra` is as `hipModuleLaunchKernel` takes it.
pub struct Arguments {
    pub params: *mut *mut c_void,
    pub param_count: usize,
    pub extra: *mut *mut c_void,
    /// Whether all work-groups must run at once. Then `extra` is null.
    pub is_cooperative: bool,
}

/// # Safety
/// `function` is loaded and described by `kernel`, `stream` is null or live, and `arguments` are
/// those that the kernel takes.
pub unsafe fn dispatch(
    hip: &Hip,
    function: Function,
    kernel: &KernelMetadata,
    shape: Shape,
    stream: Stream,
    arguments: Arguments,
) -> Result<()> {
    let Arguments {
        mut params,
        param_count,
        extra,
        is_cooperative,
    } = arguments;
    let ([gx, gy, gz], [bx, by, bz], mut shared) = (shape.grid, shape.block, shape.shared_bytes);

    // HIP up to 6.0 takes this hidden argument for one more explicit one, and would read past the
    // end of the list. Later versions fill it in, and never look at the pointer that we add.
    let mut extended_params = Vec::new();
    if extra.is_null() && kernel.has_argument("hidden_dynamic_lds_size") {
        if param_count > 0 {
            // SAFETY: without `extra`, `params` holds `param_count` pointers.
            extended_params.extend(unsafe { slice::from_raw_parts(params, param_count) });
        }
        extended_params.push((&raw mut shared).cast());
        params = extended_params.as_mut_ptr();
    }

    // SAFETY: the caller vouches for the handles and the arguments. HIP copies the arguments
    // before it returns, so `shared` and `extended_params` live long enough.
    let status = unsafe {
        if is_cooperative {
            hip.hipModuleLaunchCooperativeKernel(
                function, gx, gy, gz, bx, by, bz, shared, stream, params,
            )
        } else {
            hip.hipModuleLaunchKernel(
                function, gx, gy, gz, bx, by, bz, shared, stream, params, extra,
            )
        }
    };
    match status {
        Ok(()) => Ok(()),
        Err(failure)
            if failure.is_illegal_state() && kernel.has_argument("hidden_hostcall_buffer") =>
        {
            Err(Error::from(failure).with_cure(HOSTCALL_CURE))
        }
        Err(failure) if is_cooperative => Err(Error::from(failure).with_cure(COOPERATIVE_CURE)),
        Err(failure) => Err(failure.into()),
    }
}

const HOSTCALL_CURE: &str = "It may call the host, as printf does, which HIP refuses where there \
    are no PCIe atomics: remove such calls, or run with AMD_LOG_LEVEL=3 to see HIP's reason";

const COOPERATIVE_CURE: &str = "A cooperative launch needs a HIP and a device that have them, and \
    a grid whose work-groups all fit on the device at once";
