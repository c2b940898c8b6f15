//! The stack of a kernel whose need for one has no bound: it recurses, calls through a pointer or
//! has a variable `alloca`. HIP gives it the larger of its fixed part and the device's limit.

use code_object::KernelMetadata;

use crate::error::{Error, Result};
use crate::hip::{self, Failure, Hip};
use crate::settings::STACK_SIZE;

/// Up to 6.3, HIP accepts a larger limit, and then cuts each launch's stack to this without a word.
const CLAMP_BYTES: usize = 16 << 10;

/// Sets the limit of the current device.
pub fn set_limit(hip: &Hip, bytes: usize) -> Result<()> {
    // SAFETY: the call takes no pointers.
    let Err(failure) = (unsafe { hip.hipDeviceSetLimit(hip::LIMIT_STACK_SIZE, bytes) }) else {
        return Ok(());
    };
    let cure = match failure {
        Failure::Missing(_) => format!("Install HIP 5.3 or later, or unset {STACK_SIZE}"),
        Failure::Returned { .. } => format!("Lower {STACK_SIZE}: HIP 5 and 6 take up to 131056"),
    };
    let error = Error::from(failure).with_cure(cure);
    Err(error.cannot(format_args!("set the stack size to {bytes} bytes")))
}

/// Refuses a kernel that would get less stack than it is known to need.
pub fn check_not_clamped(hip: &Hip, kernel: &KernelMetadata, limit: Option<usize>) -> Result<()> {
    if kernel.uses_dynamic_stack != Some(true) {
        return Ok(());
    }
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
