//! The stack of a kernel whose need for one has no bound: it recurses, calls through a pointer or
//! has a variable `alloca`. HIP gives it the larger of its fixed part and the device's limit.

use code_object::KernelMetadata;

use crate::error::{Error, Result};
use crate::hip::{self, Failure, Hip};
use crate::settings::STACK_SIZE;

/// Up to 6.3, HIP accepts a larger limit, and then cuts each launch's stack to this without a word.
const CLAMP_BYTES: usize = 16 << 10;

/// The largest limit that HIP takes.
const MAX_BYTES: usize = (128 << 10) - 16;
/// What a kernel gets beyond its fixed part. HIP's own limit, for both, is 1 KiB.
const SPARE_BYTES: usize = 16 << 10;

/// Makes the current device's limit enough for `kernel`, as far as this HIP can. `provided` is what
/// earlier calls have seen to.
pub fn raise_limit(hip: &Hip, kernel: &KernelMetadata, provided: &mut usize) -> Result<()> {
    let wanted = kernel.scratch_bytes as usize + SPARE_BYTES;
    if wanted <= *provided {
        return Ok(());
    }
    *provided = wanted;
    let bytes = wanted.min(if hip.is_older_than(6, 4) {
        CLAMP_BYTES
    } else {
        MAX_BYTES
    });
    let mut limit = 0;
    // SAFETY: `limit` is writable. It stays 0 if this HIP cannot tell.
    _ = unsafe { hip.hipDeviceGetLimit(&mut limit, hip::LIMIT_STACK_SIZE) };
    if limit >= bytes {
        return Ok(());
    }
    // SAFETY: the call takes no pointers.
    match unsafe { hip.hipDeviceSetLimit(hip::LIMIT_STACK_SIZE, bytes) } {
        Ok(()) | Err(Failure::Missing(_)) => Ok(()),
        Err(failure) => {
            let error = Error::from(failure).with_cure(format!("Set {STACK_SIZE} to less"));
            Err(error.cannot(format_args!("set the stack size to {bytes} bytes")))
        }
    }
}

/// Sets the limit of the current device to what the user has asked for.
pub fn set_limit(hip: &Hip, bytes: usize) -> Result<()> {
    // SAFETY: the call takes no pointers.
    let Err(failure) = (unsafe { hip.hipDeviceSetLimit(hip::LIMIT_STACK_SIZE, bytes) }) else {
        return Ok(());
    };
    let cure = match failure {
        Failure::Missing(_) => format!("Install HIP 5.3 or later, or unset {STACK_SIZE}"),
        Failure::Returned { .. } => {
            format!("Lower {STACK_SIZE}: HIP 5 and 6 take up to {MAX_BYTES}")
        }
    };
    let error = Error::from(failure).with_cure(cure);
    Err(error.cannot(format_args!("set the stack size to {bytes} bytes")))
}

/// Refuses a kernel that would get less stack than it is known to need.
pub fn check_not_clamped(hip: &Hip, kernel: &KernelMetadata, limit: Option<usize>) -> Result<()> {
    let fixed_bytes = kernel.scratch_bytes as usize;
    let bytes = fixed_bytes.max(limit.unwrap_or(0));
    if bytes <= CLAMP_BYTES || !hip.is_older_than(6, 4) {
        return Ok(());
    }
    let cure = if fixed_bytes > CLAMP_BYTES {
        "Make its local arrays smaller, or remove what makes its stack dynamic".into()
    } else {
        format!("Set {STACK_SIZE} to {CLAMP_BYTES} or less")
    };
    Err(Error::new(
        format!("this HIP would cut its dynamic stack from {bytes} bytes to {CLAMP_BYTES}"),
        cure,
    ))
}
