//! Launching a kernel.

use std::ffi::c_void;
use std::ptr;

use crate::dispatch::{Arguments, dispatch};
use crate::error::{Error, Result};
use crate::hip::{Function, Stream};
use crate::launch::{Shape, check_argument_count, explicit_argument_count};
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
    let arguments = |_: &Kernel| Arguments {
        params,
        param_count,
        extra,
        is_cooperative: false,
    };
    // SAFETY: the caller vouches for the stream and the arguments.
    unsafe {
        launch(
            function,
            Shape::new(grid, block, shared_bytes),
            stream,
            arguments,
        )
    }
}

/// Queues a kernel whose work-groups all run at once, so that they can wait for each other.
///
/// # Safety
/// `stream` is null or live, and `params` holds a pointer to each of the kernel's arguments.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuLaunchKernelCooperative(
    function: Function,
    grid_x: isize,
    grid_y: isize,
    grid_z: isize,
    cluster_x: isize,
    cluster_y: isize,
    cluster_z: isize,
    block_x: isize,
    block_y: isize,
    block_z: isize,
    shared_bytes: i32,
    stream: Stream,
    params: *mut *mut c_void,
    _extra: *mut *mut c_void,
) {
    if [cluster_x, cluster_y, cluster_z] != [0; 3] {
        refuse_clusters();
    }
    let (grid, block) = ([grid_x, grid_y, grid_z], [block_x, block_y, block_z]);
    let arguments = |kernel: &Kernel| Arguments {
        params,
        param_count: explicit_argument_count(&kernel.metadata),
        extra: ptr::null_mut(),
        is_cooperative: true,
    };
    // SAFETY: the caller vouches for the stream and the arguments.
    unsafe {
        launch(
            function,
            Shape::new(grid, block, shared_bytes),
            stream,
            arguments,
        )
    }
}

/// # Safety
/// `stream` is null or live, and `arguments` gives what [`dispatch`] asks for, if its count is right.
unsafe fn launch(
    function: Function,
    shape: Result<Shape>,
    stream: Stream,
    arguments: impl FnOnce(&Kernel) -> Arguments,
) {
    enter(|runtime| {
        let kernel = lock(&runtime.modules).kernel(function)?;
        let explain =
            |error: Error| error.cannot(format_args!("launch {:?}", kernel.metadata.name));
        let (shape, arguments) = (shape.map_err(explain)?, arguments(&kernel));
        shape.check_block(&kernel.metadata).map_err(explain)?;
        if arguments.extra.is_null() {
            check_argument_count(&kernel.metadata, arguments.param_count).map_err(explain)?;
        }
        // A parallel loop over an empty memref comes to this, and HIP would reject it.
        if shape.grid.contains(&0) {
            return Ok(());
        }

        let hip = &runtime.hip;
        prepare_hip(runtime, &kernel, shape).map_err(explain)?;

        // SAFETY: `function` is loaded, and the caller vouches for the rest.
        let launch = || unsafe {
            dispatch(hip, function, &kernel.metadata, shape, stream, arguments).map_err(explain)
        };
        match &runtime.profiler {
            // SAFETY: the caller vouches for `stream`.
            Some(profiler) => unsafe { profiler.time(hip, &kernel, shape, stream, launch) },
            None => launch(),
        }
    })
}

/// Provides a stack, and refuses what HIP would get wrong, or reject with no reason given.
fn prepare_hip(runtime: &Runtime, kernel: &Kernel, shape: Shape) -> Result<()> {
    let hip = &runtime.hip;
    shape.check_grid(hip, &kernel.chip)?;
    let device = runtime.devices.get(kernel.device)?;
    shape.check_lds(hip, device, &kernel.metadata)?;
    if kernel.metadata.uses_dynamic_stack != Some(true) {
        return Ok(());
    }
    stack::check_not_clamped(hip, &kernel.metadata, runtime.settings.stack_size)?;
    if runtime.settings.stack_size.is_none() {
        stack::raise_limit(hip, &kernel.metadata, &mut lock(&device.stack_limit))?;
    }
    Ok(())
}

/// MLIR calls this for a launch with `clusters in`.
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
    refuse_clusters()
}

fn refuse_clusters() -> ! {
    Error::new(
        "this runtime cannot launch clusters of blocks",
        "Remove the cluster sizes from the launch",
    )
    .exit()
}
