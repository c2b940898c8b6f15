//! The operands of a `gpu.launch_func`.

use crate::mlir::{Op, Value};

pub const AXES: [&str; 3] = ["x", "y", "z"];

/// That of an operation such as `gpu.thread_id`.
pub fn axis_of(op: Op) -> usize {
    let name = op.keyword("dimension");
    AXES.iter()
        .position(|&it| it == name)
        .expect("it has an axis")
}

pub struct LaunchSite<'e> {
    pub op: Op<'e>,
    pub grid: [Value<'e>; 3],
    pub block: [Value<'e>; 3],
    pub arguments: Vec<Value<'e>>,
}

impl<'e> LaunchSite<'e> {
    /// Which group of the operands the kernel's arguments are.
    pub const ARGUMENTS: usize = 11;

    pub fn of(op: Op<'e>) -> Self {
        let mut groups = op.operand_groups();
        Self {
            op,
            grid: [1, 2, 3].map(|it| groups[it][0]),
            block: [4, 5, 6].map(|it| groups[it][0]),
            arguments: groups.swap_remove(Self::ARGUMENTS),
        }
    }
}
