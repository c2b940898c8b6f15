//! What the launches in the host's code need of a module's kernels.

use crate::mlir::{Launch, Located};
use mlir_hsaco_core::{CodeObject, Configuration};
use std::collections::BTreeMap;

/// The most work-items that each kernel is launched with, where that is above the default limit.
/// Smaller launches are left out, so that they do not tell equal modules apart.
pub fn sizes_above_default<'a>(
    launches: &'a [Launch],
    configuration: &Configuration,
) -> Vec<(&'a str, u32)> {
    let default = configuration.options().max_work_group_size();
    let mut sizes = BTreeMap::new();
    for launch in launches {
        let size = u32::try_from(launch.work_items).unwrap_or(u32::MAX);
        if size > default {
            let largest = sizes.entry(launch.kernel.as_str()).or_insert(size);
            *largest = size.max(*largest);
        }
    }
    sizes.into_iter().collect()
}

/// An error for each launch that the object cannot serve.
pub fn check<'c>(launches: &[Launch<'c>], object: &CodeObject) -> Vec<Located<'c>> {
    let mut errors = Vec::new();
    for launch in launches {
        let (kernel, work_items) = (&launch.kernel, launch.work_items);
        if let Some(limit) = object.max_work_group_size(kernel)
            && work_items > limit.into()
        {
            errors.push(launch.location().error(format!(
                "this launch has work-groups of {work_items} work-items, but the limit of kernel \
                 '{kernel}' is {limit}. Launch smaller ones, or raise the limit that the kernel \
                 states, up to 1024"
            )));
        }
        if let Some(index) = launch.missing_by_value {
            errors.push(launch.location().error(format!(
                "kernel '{kernel}' takes argument {index} by value (byval or byref), but this \
                 launch does not pass a value of that type, so the kernel would get the bytes of a \
                 pointer. Pass the value itself, and declare the argument with its type"
            )));
        }
    }
    errors
}
