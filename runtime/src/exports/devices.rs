//! Choosing a device, and sizing a grid to it.

use crate::runtime::enter;

/// Makes `index` the calling thread's device.
#[unsafe(no_mangle)]
pub extern "C" fn mgpuSetDefaultDevice(index: i32) {
    enter(|runtime| {
        let device = runtime.devices.get(index)?;
        // SAFETY: the call takes no pointers.
        Ok(unsafe { runtime.hip.hipSetDevice(device.index) }?)
    })
}

/// How many blocks of `block_size` threads fill every compute unit of the current device.
#[unsafe(no_mangle)]
pub extern "C" fn mlirHsacoSaturatingGridSize(block_size: isize) -> isize {
    enter(|runtime| {
        let device = runtime.devices.current(&runtime.hip)?;
        device.saturating_grid_size(&runtime.hip, block_size)
    })
}
