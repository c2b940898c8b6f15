//! Launching a kernel.

use std::ffi::c_void;

use crate::dispatch::{Arguments, dispatch};
use crate::error::{Error, Result};
use crate::hip::{Function, Stream};
use crate::launch::{Shape, check_argument_count};
use crate::modules::Kernel;
use crate::runtime::{Runtime, enter};
use crate::stack;
use crate::sync::lock;

/// Queues a kernel. HIP copies the arguments, structs too, straight to the kernarg segment.
///
/// # Safety
/// `stream` is null or live. Either `params` holds `param_count` pointers to values of the
/// kernel's argument types, or it is null and `extra` is as `hipModuleLaunchKernel` takes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuLaunchKernel(
    function: Function,
    grid_x: isize,
    grid_y: isize,
    grid_z: isize,
    block_x: isize,
    block_y: isize,
    block_z: isize,
    shared_bytes: i32,
    stream: Stream,
    params: *mut *mut c_void,
    extra: *mut *mut c_void,
    param_count: usize,
) {
    let (grid, block) = ([grid_x, grid_y, grid_z], [block_x, block_y, block_z]);
    enter(|runtime| {
        let kernel = lock(&runtime.modules).kernel(function)?;
        let explain =
            |error: Error| error.cannot(format_args!("launch {:?}", kernel.metadata.name));
        let shape = Shape::new(grid, block, shared_bytes).map_err(explain)?;
        shape.check_block(&kernel.metadata).map_err(explain)?;
        if extra.is_null() {
            check_argument_count(&kernel.metadata, param_count).map_err(explain)?;
        }
        // A parallel loop over an empty memref comes to this, and HIP would reject it.
        if shape.grid.contains(&0) {
            return Ok(());
        }

        let hip = &runtime.hip;
        check_against_hip(runtime, &kernel, shape).map_err(explain)?;

        // SAFETY: `function` is loaded, and the caller vouches for the rest.
        let launch = || unsafe {
            let arguments = Arguments {
                params,
                param_count,
                extra,
            };
            dispatch(hip, function, &kernel.metadata, shape, stream, arguments).map_err(explain)
        };
        match &runtime.profiler {
            // SAFETY: the caller vouches for `stream`.
            Some(profiler) => unsafe { profiler.time(hip, &kernel, shape, stream, launch) },
            None => launch(),
        }
    })
}

/// Refuses what this HIP or this device would get wrong, or reject with no reason given.
fn check_against_hip(runtime: &Runtime, kernel: &Kernel, shape: Shape) -> Result<()> {
    let hip = &runtime.hip;
    shape.check_grid(hip, &kernel.chip)?;
    let device = runtime.devices.get(kernel.device)?;
    shape.check_lds(hip, device, &kernel.metadata)?;
    stack::check_not_clamped(hip, &kernel.metadata, runtime.settings.stack_size)
}

/// MLIR calls this for a launch with `clusters in`, which HIP has no way to express.
#[unsafe(no_mangle)]
pub extern "C" fn mgpuLaunchClusterKernel(
    _function: Function,
    _cluster_x: isize,
    _cluster_y: isize,
    _cluster_z: isize,
    _grid_x: isize,
    _grid_y: isize,
    _grid_z: isize,
    _block_x: isize,
    _block_y: isize,
    _block_z: isize,
    _shared_bytes: i32,
    _stream: Stream,
    _params: *mut *mut c_void,
    _extra: *mut *mut c_void,
) {
    Error::new(
        "HIP cannot launch clusters of blocks",
        "Remove the cluster sizes from the launch",
    )
    .exit()
}
