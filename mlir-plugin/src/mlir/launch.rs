//! The launches in the host's code.

use super::{
    bridge::{self, Sink, collect},
    handles::{GpuModule, LaunchOperation, Location, Operation},
};

/// A `gpu.launch_func` of a kernel of a `gpu.module`.
pub struct Launch<'c> {
    pub(super) handle: LaunchOperation<'c>,
    pub module: GpuModule<'c>,
    pub kernel: String,
    /// The product of those block sizes that are constants.
    pub work_items: u64,
    /// An argument that the kernel takes by value, and that the launch passes no such value for.
    pub missing_by_value: Option<usize>,
}

impl<'c> Launch<'c> {
    pub fn all_under(root: Operation<'c>) -> Vec<Self> {
        // SAFETY: the walk only reads. It does not enter a `gpu.module`, so what it finds lives as
        // long as `root`.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListLaunches(root, sink) };
        collect(query, |launch| Self {
            handle: launch.operation,
            module: launch.module,
            kernel: launch.kernel.to_string_lossy(),
            work_items: launch.work_items,
            missing_by_value: launch.misses_by_value.then_some(launch.by_value_index),
        })
    }

    pub fn location(&self) -> Location<'c> {
        self.handle.operation().location()
    }
}
