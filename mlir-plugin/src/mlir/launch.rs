//! The launches in the host's code.

use super::{
    bridge::{self, Sink, Sizes, collect},
    handles::{GpuModule, LaunchOperation, Location, Op, Operation, Type},
    ir::DYNAMIC,
};

/// A `gpu.launch_func` of a kernel of a `gpu.module`.
pub struct Launch<'c> {
    pub(super) handle: LaunchOperation<'c>,
    pub module: GpuModule<'c>,
    pub kernel: String,
    pub grid: Extent,
    pub block: Extent,
    /// If it is a constant.
    pub dynamic_lds_bytes: Option<i64>,
    /// An argument that the kernel takes by value, and that the launch passes no such value for.
    pub missing_by_value: Option<usize>,
    /// A struct among its arguments, whose fields the host and the kernel put in other places.
    pub misplaced: Option<Type<'c>>,
}

/// The size of a grid or of a block, along x, y and z.
pub struct Extent {
    /// Those that are constants after folding.
    pub launched: [Option<i64>; 3],
    /// What the kernel states, or none.
    pub stated: Vec<i64>,
}

impl<'c> Launch<'c> {
    pub fn all_under(root: Operation<'c>) -> Vec<Self> {
        // SAFETY: the walk only reads. It does not enter a `gpu.module`, so the launches live as
        // long as `root`, and no handle on a kernel is kept.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListLaunches(root, sink) };
        collect(query, |launch| {
            let extent = |&Sizes { x, y, z }, name| Extent {
                launched: [x, y, z].map(constant),
                stated: launch
                    .function
                    .map_or(Vec::new(), |it| Op::lend(it).known_sizes(name)),
            };
            Self {
                handle: launch.operation,
                module: launch.module,
                kernel: launch.kernel.to_string_lossy(),
                grid: extent(&launch.grid, "known_grid_size"),
                block: extent(&launch.block, "known_block_size"),
                dynamic_lds_bytes: constant(launch.dynamic_lds_bytes),
                missing_by_value: launch.misses_by_value.then_some(launch.by_value_index),
                misplaced: launch.misplaced,
            }
        })
    }

    pub fn location(&self) -> Location<'c> {
        self.handle.operation().location()
    }

    /// The product of those block sizes that are constants.
    pub fn work_items(&self) -> u64 {
        let sizes = self.block.launched.into_iter().flatten();
        sizes.fold(1, |product, size| u64::saturating_mul(product, size as u64))
    }
}

fn constant(size: i64) -> Option<i64> {
    (size != DYNAMIC).then_some(size)
}
