//! Tells the back end how many waves to fit on an execution unit.

use super::work_group_size;
use crate::{
    analysis::LdsUse,
    config::{Limits, Target, WavesPerEu},
    llvm::{Function, Module},
    support::Diagnostic,
};

const WAVES: &str = "amdgpu-waves-per-eu";
/// Marks the kernels that state no range, since the optimiser may give them one.
const PENDING: &str = "mlir-hsaco-auto-waves";

pub fn is_stated(kernel: Function) -> bool {
    kernel.attribute(WAVES).is_some()
}

/// Forgets a range that followed from a kernel's earlier work-group limit.
pub fn forget(kernel: Function) {
    kernel.remove_attribute(WAVES);
}

/// Returns a warning for each kernel that cannot keep to the maximum.
pub fn annotate(module: &Module, target: &Target, waves: WavesPerEu) -> Vec<Diagnostic> {
    let limits = Limits::of(target);
    let mut warnings = Vec::new();
    for kernel in module.kernels().filter(|&it| !is_stated(it)) {
        // The back end ignores a range that has no room for one work-group.
        let size = work_group_size::limit_of(kernel);
        let needed = limits.waves_needed(size);
        let fitted = match waves {
            WavesPerEu::Auto => {
                kernel.set_attribute(PENDING, "");
                continue;
            }
            WavesPerEu::AtLeast(min) => WavesPerEu::AtLeast(min.max(needed)),
            WavesPerEu::Range(min, max) => {
                if max < needed {
                    let message = format!(
                        "kernel '{}' gets {needed} waves for each execution unit, and not the {max} \
                         of waves-per-eu: its work-groups of {size} need that many. Raise the option, or \
                         lower max-work-group-size",
                        kernel.name()
                    );
                    warnings.push(Diagnostic::warning(message).at(kernel));
                }
                WavesPerEu::Range(min.max(needed), max.max(needed))
            }
        };
        kernel.set_attribute(WAVES, &fitted.text());
    }
    warnings
}

/// Settles `auto`, now that the LDS in use is known.
pub fn derive(module: &Module, target: &Target, dynamic_lds_bytes: impl Fn(Function) -> u64) {
    let (limits, lds) = (Limits::of(target), LdsUse::new(module));
    for kernel in module
        .kernels()
        .filter(|it| it.attribute(PENDING).is_some())
    {
        let size = work_group_size::limit_of(kernel);
        let bytes = lds.static_bytes(kernel) + dynamic_lds_bytes(kernel);
        let min = limits.waves_needed(size);
        let max = limits
            .waves_by_lds(bytes, size)
            .min(limits.waves_by_work_group(size));
        kernel.remove_attribute(PENDING);
        kernel.set_attribute(WAVES, &WavesPerEu::Range(min, max.max(min)).text());
    }
}
