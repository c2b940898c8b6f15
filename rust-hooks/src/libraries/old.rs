//! What old device libraries, such as Debian 12's 5.2.3, get wrong.

use super::Libraries;
use crate::{
    config::Target,
    llvm::{Format, Function, Module},
    support::{Diagnostic, Result, reachable},
};
use std::collections::HashSet;

/// A function that came after 5.2, with the first code for gfx11.
pub(super) const LATER_FUNCTION: &str = "__ockl_steadyctr_u64";

/// Before 5.4, it tests for a finite argument the wrong way round, and so gives NaN for each.
pub(super) const HALF_SINE: &str = "__ocml_sin_f16";

const SINE_THROUGH_F32: &str = "
    declare float @__ocml_sin_f32(float)
    define half @__ocml_sin_f16(half %x) nounwind {
      %wide = fpext half %x to float
      %sine = call float @__ocml_sin_f32(float %wide)
      %narrow = fptrunc float %sine to half
      ret half %narrow
    }";

pub(super) fn replace_half_sine(module: &mut Module) -> Result<()> {
    module.delete_body(HALF_SINE);
    let mut sine = Module::parse(SINE_THROUGH_F32.as_bytes(), module.guard())?;
    module.link(&sine.write(Format::Bitcode)?)
}

/// Refuses the library functions among `new_names` that would take an earlier chip's path.
pub fn check(
    module: &Module,
    new_names: &HashSet<String>,
    libraries: &Libraries,
    target: &Target,
) -> Vec<Diagnostic> {
    let is_rdna3_or_later = target.facts.major >= 11;
    let is_cdna3_or_later = target.facts.major == 9 && target.facts.minor >= 4;
    if !is_rdna3_or_later && !is_cdna3_or_later {
        return Vec::new();
    }
    let is_wrong = |function: Function| match function.name().as_str() {
        // These chips' grids meet in memory, and not in the global wave sync unit.
        "__ockl_grid_sync" | "__ockl_multi_grid_sync" => {
            let mut callees = function.instructions().filter_map(|it| it.callee());
            callees.any(|it| it.name().contains("gws"))
        }
        // The heap needs other fences on the one family, and another clock on the other.
        "__ockl_dm_alloc" | "__ockl_dm_dealloc" => libraries.are_old(),
        "__ockl_rtcwait_u32" | "__ockl_sdot2" | "__ockl_udot2" => {
            is_rdna3_or_later && libraries.are_old()
        }
        _ => false,
    };
    let mut errors = Vec::new();
    for function in module.definitions() {
        let is_own = |it: &Function| !new_names.contains(&it.name());
        if is_own(&function) || !is_wrong(function) {
            continue;
        }
        let error = Diagnostic::error(format!(
            "'{}' of these device libraries is wrong for {}, which came after them. Point \
             rocm-path at those of ROCm 6.4 or later",
            function.name(),
            target.chip
        ));
        // The user's own call, which may be of another library function.
        let callers = reachable([function], |it| it.calls().map(|call| call.function()));
        let mut calls = callers.into_iter().flat_map(Function::calls);
        errors.push(match calls.find(|call| is_own(&call.function())) {
            Some(call) => error.at(call),
            None => error,
        });
    }
    errors
}
