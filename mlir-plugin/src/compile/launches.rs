//! What the launches in the host's code need of a module's kernels.

use crate::mlir::{Extent, LDS, Launch, Located, PRIVATE, TypeKind};
use mlir_hsaco_core::{CodeObject, Configuration, internal::FALLBACK_LIMIT};
use std::collections::BTreeMap;

/// The most work-items that each kernel is launched with, where that is above the lowest limit that
/// it could get. Smaller launches are left out, so that they do not tell equal modules apart.
pub fn sizes_above_default<'a>(
    launches: &'a [Launch],
    configuration: &Configuration,
) -> Vec<(&'a str, u32)> {
    let lowest = configuration
        .options()
        .max_work_group_size()
        .min(FALLBACK_LIMIT);
    let mut sizes = BTreeMap::new();
    for launch in launches {
        let size = u32::try_from(launch.work_items()).unwrap_or(u32::MAX);
        if size > lowest {
            let largest = sizes.entry(launch.kernel.as_str()).or_insert(size);
            *largest = size.max(*largest);
        }
    }
    sizes.into_iter().collect()
}

/// An error for each way in which the object cannot serve a launch.
pub fn check<'c>(
    launches: &[Launch<'c>],
    object: &CodeObject,
    configuration: &Configuration,
) -> Vec<Located<'c>> {
    let mut errors = Vec::new();
    for launch in launches {
        let messages = [
            contradiction(launch, &launch.grid, "known_grid_size"),
            contradiction(launch, &launch.block, "known_block_size")
                .or_else(|| too_many_work_items(launch, object)),
            too_much_lds(launch, object, configuration),
            missing_by_value(launch),
            unreachable_argument(launch),
            misplaced_fields(launch),
        ];
        errors.extend(
            messages
                .into_iter()
                .flatten()
                .map(|it| launch.location().error(it)),
        );
    }
    errors
}

/// The compiler has folded the stated sizes into the kernel.
fn contradiction(launch: &Launch, extent: &Extent, attribute: &str) -> Option<String> {
    for ((launched, &stated), axis) in extent
        .launched
        .into_iter()
        .zip(&extent.stated)
        .zip('x'..='z')
    {
        if let Some(size) = launched
            && size != stated
        {
            return Some(format!(
                "this launch has a size of {size} in {axis}, but the {attribute} of kernel '{}' \
                 says {stated}. Launch that size, or change or remove the attribute",
                launch.kernel
            ));
        }
    }
    None
}

fn too_many_work_items(launch: &Launch, object: &CodeObject) -> Option<String> {
    let (kernel, work_items) = (&launch.kernel, launch.work_items());
    let limit = object.max_work_group_size(kernel)?;
    (work_items > limit.into()).then(|| {
        format!(
            "this launch has work-groups of {work_items} work-items, but the limit of kernel \
             '{kernel}' is {limit}. Launch smaller ones. A kernel can state a limit of at \
             most 1024"
        )
    })
}

fn too_much_lds(
    launch: &Launch,
    object: &CodeObject,
    configuration: &Configuration,
) -> Option<String> {
    let (kernel, limit) = (&launch.kernel, configuration.lds_bytes());
    let dynamic = u64::try_from(launch.dynamic_lds_bytes?).ok()?;
    let own = object.static_lds_bytes(kernel) + object.dynamic_lds_bytes(kernel);
    (dynamic + own > limit).then(|| {
        format!(
            "this launch adds {dynamic} bytes of dynamic LDS to the {own} of kernel '{kernel}', but \
             {} has {limit} for a work-group. Lower dynamic_shared_memory_size",
            configuration.processor()
        )
    })
}

fn missing_by_value(launch: &Launch) -> Option<String> {
    let (kernel, index) = (&launch.kernel, launch.missing_by_value?);
    Some(format!(
        "kernel '{kernel}' takes argument {index} by value (byval or byref), but this launch does \
         not pass a value of that type, so the kernel would get the bytes of a pointer. Pass the \
         value itself, and declare the argument with its type"
    ))
}

fn unreachable_argument(launch: &Launch) -> Option<String> {
    for ty in launch.arguments().into_iter().map(|it| it.ty) {
        if ty.kind() == TypeKind::UnrankedMemRef {
            return Some(format!(
                "this launch passes {ty}, but the shape of an unranked memref stays on the host's \
                 stack. Cast it to a ranked memref before the launch"
            ));
        }
        if [LDS, PRIVATE].contains(&ty.address_space()) {
            return Some(format!(
                "this launch passes {ty}, but the host has no workgroup or private memory. Make \
                 the buffer inside the kernel, or as an attribution"
            ));
        }
    }
    None
}

fn misplaced_fields(launch: &Launch) -> Option<String> {
    let ty = launch.misplaced?;
    Some(format!(
        "this launch passes {ty}, but the host and the kernel put its fields at different offsets. \
         Pad the fields, or give the gpu.module the host's llvm.data_layout"
    ))
}
