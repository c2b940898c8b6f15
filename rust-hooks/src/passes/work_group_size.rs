//! Gives each kernel its work-group limits, and work-item ids the ranges that follow.

use crate::{
    config::{MAX_WORK_GROUP_SIZE, Options},
    llvm::{Function, Module},
    support::{Diagnostic, Error, Result, reachable},
};

const FLAT_SIZE: &str = "amdgpu-flat-work-group-size";
/// The MLIR bridge's mark on a kernel that is uniform only because MLIR's kernels are by default.
const UNIFORM_BY_DEFAULT: &str = "mlir-hsaco-uniform-by-default";
/// The MLIR bridge's mark on each of MLIR's kernels: the most work-items that it is launched with.
const LAUNCH_SIZE: &str = "mlir-hsaco-launch-size";

/// MLIR's own limit for a kernel that states none.
pub const FALLBACK_LIMIT: u32 = 256;

fn parse_range(text: &str) -> Option<(u64, u64)> {
    let (min, max) = text.split_once(',')?;
    Some((min.trim().parse().ok()?, max.trim().parse().ok()?))
}

/// The largest work-group of a kernel that this pass has seen.
pub fn limit_of(kernel: Function) -> u32 {
    let range = kernel
        .attribute(FLAT_SIZE)
        .and_then(|text| parse_range(&text));
    range.map_or(MAX_WORK_GROUP_SIZE, |(_, max)| max as u32)
}

fn size_range(
    kernel: Function,
    required: Option<&[u64]>,
    default: u32,
) -> Result<(u64, u64), String> {
    if required.is_some_and(|sizes| sizes.len() != 3 || sizes.contains(&0)) {
        return Err("must have three sizes above zero in its required work-group size".into());
    }
    let required =
        required.map(|sizes| sizes.iter().fold(1, |all, &size| size.saturating_mul(all)));
    let (min, max) = match kernel.attribute(FLAT_SIZE) {
        Some(text) => match parse_range(&text) {
            Some((min, max)) if 1 <= min && min <= max => (min, max),
            _ => {
                return Err(format!(
                    "has the work-group size range '{text}', which must be MIN,MAX with \
                     1 <= MIN <= MAX"
                ));
            }
        },
        None => required.map_or((1, default.into()), |size| (size, size)),
    };
    let need = max.max(required.unwrap_or(0));
    if need > MAX_WORK_GROUP_SIZE.into() {
        return Err(format!(
            "asks for work-groups of {need} work-items, but the limit is {MAX_WORK_GROUP_SIZE}. Use \
             smaller groups"
        ));
    }
    match required {
        Some(size) if !(min..=max).contains(&size) => Err(format!(
            "requires work-groups of {size} work-items, but states a range of {min} to {max}. \
             Make them agree"
        )),
        _ => Ok((min, max)),
    }
}

/// Returns MLIR's kernels that state no limit, each with the lower one that its launches allow.
pub fn run<'m>(module: &'m Module, options: &Options) -> Result<Vec<(Function<'m>, u32)>> {
    let (mut errors, mut fallbacks) = (Vec::new(), Vec::new());
    for kernel in module.kernels() {
        let launch_size = kernel
            .attribute(LAUNCH_SIZE)
            .and_then(|it| it.parse::<u32>().ok());
        kernel.remove_attribute(LAUNCH_SIZE);
        let default = options.max_work_group_size().max(launch_size.unwrap_or(0));
        let required = kernel.integer_metadata("reqd_work_group_size");
        if let Some(size @ ..MAX_WORK_GROUP_SIZE) = launch_size
            && required.is_none()
            && kernel.attribute(FLAT_SIZE).is_none()
        {
            fallbacks.push((kernel, size.max(FALLBACK_LIMIT)));
        }
        match size_range(
            kernel,
            required.as_deref(),
            default.min(MAX_WORK_GROUP_SIZE),
        ) {
            Ok((min, max)) => {
                kernel.set_attribute(FLAT_SIZE, &format!("{min},{max}"));
                bound_ids(module, kernel, &required.unwrap_or(vec![max; 3]));
            }
            Err(fault) => {
                let message = format!("kernel '{}' {fault}", kernel.name());
                errors.push(Diagnostic::error(message).at(kernel));
            }
        }
        let by_default = kernel.attribute(UNIFORM_BY_DEFAULT).map(|_| true);
        kernel.remove_attribute(UNIFORM_BY_DEFAULT);
        let stated = kernel.stated_uniform();
        if let Some(uniform) = stated.or(options.uniform_work_group_size()).or(by_default) {
            kernel.set_uniform(uniform);
        }
    }
    Error::check(errors)?;
    Ok(fallbacks)
}

/// Lowers a kernel's limit, unless a hook has set another since. Returns a warning if it did.
pub fn narrow(kernel: Function, limit: u32) -> Option<Diagnostic> {
    if kernel.attribute(FLAT_SIZE)? != format!("1,{MAX_WORK_GROUP_SIZE}") {
        return None;
    }
    kernel.set_attribute(FLAT_SIZE, &format!("1,{limit}"));
    let message = format!(
        "kernel '{}' would spill in work-groups of {MAX_WORK_GROUP_SIZE}, so its limit is {limit} \
         work-items. To choose the limit, give it a known_block_size or set max-work-group-size",
        kernel.name()
    );
    Some(Diagnostic::warning(message).at(kernel))
}

/// The intrinsics for x, y and z, where the module declares them.
/// Gives the functions that only kernels with a lower limit reach that limit, and so more registers.
/// The optimiser does this too, so it is for a module that has been through that.
pub fn narrow_callees(module: &Module) -> Vec<Function<'_>> {
    let mut narrowed = Vec::new();
    for function in module.definitions().filter(|it| !it.is_kernel()) {
        let callers = reachable([function], |it| it.calls().map(|call| call.function()));
        let (kernels, helpers): (Vec<_>, Vec<_>) =
            callers.into_iter().partition(|it| it.is_kernel());
        if helpers
            .iter()
            .all(|it| it.is_local() && !it.has_address_taken())
            && let Some(limit) = kernels.into_iter().map(limit_of).max()
            && limit < limit_of(function)
        {
            function.set_attribute(FLAT_SIZE, &format!("1,{limit}"));
            narrowed.push(function);
        }
    }
    narrowed
}

fn work_item_ids(module: &Module) -> [Option<Function<'_>>; 3] {
    ["x", "y", "z"].map(|axis| module.function(&format!("llvm.amdgcn.workitem.id.{axis}")))
}

fn bound_ids(module: &Module, kernel: Function, sizes: &[u64]) {
    let ids = work_item_ids(module);
    let number = |value| module.integer_type(32).integer(value);
    for call in kernel.instructions() {
        if let Some(callee) = call.callee()
            && let Some(axis) = ids.iter().position(|&id| id == Some(callee))
            && !call.has_range()
        {
            call.set_metadata("range", &[number(0), number(sizes[axis])]);
        }
    }
}
