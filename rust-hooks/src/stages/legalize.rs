//! All that a correct object depends on. It comes after the last hook on the IR, and no hook or
//! pipeline text replaces it.

use super::{Legal, Optimized, Snapshot, Unit, link_libraries::link_and_specialize};
use crate::{
    analysis::{LdsBuffer, LdsUse, imports},
    checks::{self, calls, intrinsics, limits, stack, symbols},
    llvm::Function,
    passes::{library_math, norecurse},
    support::Result,
    values::KernelInfo,
};

pub fn legalize(Optimized(mut unit): Optimized) -> Result<Legal> {
    let outcome = tracing::info_span!("check").in_scope(|| run(&mut unit));
    unit.end_step(outcome, Snapshot::Final).map(Legal)
}

fn run(unit: &mut Unit) -> Result<()> {
    let settings = unit.settings.clone();
    let (options, target) = (&settings.options, &settings.target);
    // The optimiser and the hooks may have made new calls.
    if library_math::run(&unit.module, &unit.machine) || !imports(&unit.module).is_empty() {
        link_and_specialize(unit)?;
        norecurse::after_pipeline(&mut unit.module, &mut unit.machine, options)?;
    }

    let module = &unit.module;
    let lds = LdsUse::new(module);
    let dynamic_lds_bytes = |kernel: Function| unit.info.dynamic_lds_bytes(&kernel.name());
    checks::refuse([
        symbols::undefined(module, settings.libraries.error.as_deref()),
        intrinsics::unavailable(module, target, module.instructions()),
        calls::erased_kernels(module),
        limits::check(module, target, &lds, dynamic_lds_bytes),
    ])?;

    for kernel in module.kernels() {
        describe_kernel(kernel, &lds, unit.info.kernel_mut(&kernel.name()));
    }
    unit.info.has_library_state = unit.linker.has_library_state;
    Ok(())
}

/// Records what the report needs and the object will not say.
fn describe_kernel<'m>(kernel: Function<'m>, lds: &LdsUse<'m>, info: &mut KernelInfo) {
    let callees = lds.graph.reachable(kernel).into_iter().skip(1);
    info.callees = callees.map(|callee| callee.name()).collect();
    info.stack_warning = stack::find_cause(kernel, &lds.graph);
    for variable in lds.variables_of(kernel) {
        if variable.value_type().size() > 0 {
            info.lds_buffers.push(LdsBuffer::of(variable, None));
        }
    }
}
