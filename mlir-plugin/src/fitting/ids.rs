//! Tells a kernel the sizes of its launches, which bound its ids.

use super::Fitting;
use crate::{
    analysis::{AXES, LaunchSite, axis_of},
    lowering::list,
    mlir::{Op, Value},
};

pub const MAX_GROUP: i64 = 1024;
/// A dispatch counts each axis's work-items in 32 bits.
const MAX_ITEMS: i64 = u32::MAX as i64;
/// MLIR keeps a bound in an `i32`.
const MAX_BOUND: i64 = i32::MAX as i64;

/// The group's size along each axis, where all launches have the same.
pub fn group_sizes(fitting: &Fitting) -> [Option<i64>; 3] {
    sizes(fitting, |it| it.block, MAX_GROUP)
}

fn sizes<'e>(
    fitting: &Fitting<'e, '_>,
    extent: fn(&LaunchSite<'e>) -> [Value<'e>; 3],
    limit: i64,
) -> [Option<i64>; 3] {
    [0, 1, 2].map(|axis| {
        let size = fitting.common(|it| fitting.analyses.constants.integer(extent(it)[axis]));
        size.filter(|it| (1..=limit).contains(it))
    })
}

pub fn bound(fitting: &Fitting) {
    let (kernel, lowering) = (fitting.kernel, fitting.lowering);
    let (group, grid) = (
        group_sizes(fitting),
        sizes(fitting, |it| it.grid, MAX_BOUND),
    );
    if let [Some(x), Some(y), Some(z)] = group
        && x * y * z <= MAX_GROUP
        && !states_its_groups(kernel)
    {
        let sizes = format!("array<i32: {}>", list([x, y, z]));
        lowering
            .editor()
            .set_attribute(kernel, "known_block_size", &sizes);
    }

    for op in kernel
        .nested()
        .into_iter()
        .filter(|it| it.name() == "gpu.global_id")
    {
        let id = lowering.insert(op, |s| {
            let query = |name| s.emit(op.ty(), format!("gpu.{name} {}", AXES[axis_of(op)]));
            let first = s.arith("muli", query("block_id"), query("block_dim"));
            vec![s.arith("addi", first, query("thread_id"))]
        });
        lowering.editor().replace(op, &id);
    }
    for op in kernel.nested() {
        let size = |sizes: [Option<i64>; 3]| sizes[axis_of(op)];
        match op.name() {
            "gpu.block_dim" => replace(fitting, op, size(group)),
            "gpu.grid_dim" => replace(fitting, op, size(grid)),
            "gpu.thread_id" => size(group)
                .into_iter()
                .for_each(|it| limit(fitting, op, it)),
            "gpu.block_id" if !kernel.has_attribute("known_grid_size") => {
                let most = MAX_ITEMS / size(group).unwrap_or(1);
                limit(fitting, op, size(grid).unwrap_or(most));
            }
            _ => {}
        }
    }
}

/// Then a launch that contradicts it is an error, which must stay.
fn states_its_groups(kernel: Op) -> bool {
    let mut names = kernel.attribute_names().into_iter().map(|it| it.string());
    names.any(|it| {
        it.contains("work_group_size") || it.ends_with("known_block_size") || it == Op::PASSTHROUGH
    })
}

fn replace<'e>(fitting: &Fitting<'e, '_>, op: Op<'e>, size: Option<i64>) {
    if let Some(size) = size.filter(|_| op.results()[0].has_users()) {
        let constant = fitting.lowering.insert(op, |s| vec![s.index(size)]);
        fitting.lowering.editor().replace(op, &constant);
    }
}

/// The id is below `bound`.
pub fn limit<'e>(fitting: &Fitting<'e, '_>, id: Op<'e>, bound: i64) {
    let bound = bound.min(id.integer("upper_bound").unwrap_or(MAX_BOUND));
    if id.results()[0].has_users() {
        let text = format!("{bound} : index");
        fitting
            .lowering
            .editor()
            .set_attribute(id, "upper_bound", &text);
    }
}
