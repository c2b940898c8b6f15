//! The diagnostics that options outside the cache key decide, so that a hit gets its own.

use super::{ModuleInfo, Spill};
use crate::{
    config::{MAX_WORK_GROUP_SIZE, OnSpill, Options},
    support::Diagnostic,
};

pub fn diagnose(info: &ModuleInfo, options: &Options) -> Vec<Diagnostic> {
    let limit = unstated_limit(info, options);
    limit.into_iter().chain(spills(info, options)).collect()
}

/// One warning for the module, since one option answers for all of its kernels.
fn unstated_limit(info: &ModuleInfo, options: &Options) -> Option<Diagnostic> {
    if options.is_set("max-work-group-size") {
        return None;
    }
    let (name, kernel) = info
        .kernels
        .iter()
        .find(|(_, it)| it.relies_on_default_limit)?;
    let message = format!(
        "kernel '{name}' states no work-group limit, so it is compiled for {} work-items, where \
         LLVM's default is {MAX_WORK_GROUP_SIZE}. A larger launch would compute wrong results. Set \
         max-work-group-size, or give the kernel amdgpu-flat-work-group-size",
        kernel.max_work_group_size
    );
    Some(Diagnostic::warning(message).at_symbol(name))
}

fn spills(info: &ModuleInfo, options: &Options) -> Vec<Diagnostic> {
    let diagnostic = match options.on_spill() {
        // Level 0 spills by design.
        _ if options.level() == 0 => return Vec::new(),
        OnSpill::Ignore => return Vec::new(),
        OnSpill::Warn => Diagnostic::warning,
        OnSpill::Error => Diagnostic::error,
    };
    let mut diagnostics = Vec::new();
    for (name, kernel) in &info.kernels {
        if let Some(Spill {
            vgprs,
            scratch_bytes,
        }) = kernel.spill
        {
            let message = format!(
                "kernel '{name}' spills {vgprs} VGPRs, and uses {scratch_bytes} bytes of scratch. \
                 Keep fewer values live, or allow more registers with a smaller work-group size or \
                 waves-per-eu"
            );
            let mut diagnostic = diagnostic(message).at_symbol(name);
            diagnostic.notes = kernel.spill_notes.clone();
            diagnostics.push(diagnostic);
        }
    }
    diagnostics
}
