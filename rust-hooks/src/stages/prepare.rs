//! Refuses what the optimiser would erase, and then repairs and annotates a front end's IR.

use super::{Prepared, Snapshot, Source, Unit};
use crate::{
    checks::{self, calls, intrinsics, memory, symbols, verifier},
    config::check_triple,
    llvm::{Module, tables::C_TRIPLE},
    passes::{
        alloca_space, argument_copies, float_flags, float_modes, function_target, kernel_arguments,
        kernel_linkage, waves_per_eu, work_group_size,
    },
    support::{Diagnostic, Result},
};

pub fn prepare(Source(mut unit): Source) -> Result<Prepared> {
    let outcome = tracing::info_span!("prepare").in_scope(|| run(&mut unit));
    unit.end_step(outcome, Snapshot::Prepared).map(Prepared)
}

/// Checks the module as the front end gave it, before the optimiser can erase the evidence.
pub fn check_input(module: &Module) -> Result<()> {
    if !module.triple().is_empty() {
        check_triple(&module.triple())?;
    }
    checks::refuse([
        symbols::kernels(module),
        symbols::variables(module),
        calls::check(module, Diagnostic::at_input),
        intrinsics::foreign(module),
        memory::check(module),
    ])
}

fn run(unit: &mut Unit) -> Result<()> {
    let (options, target) = (&unit.settings.options, &unit.settings.target);
    let (module, warnings) = (&mut unit.module, &mut unit.info.warnings);
    check_input(module)?;
    module.set_triple(C_TRIPLE);
    module.set_code_object_version(target.code_object_version);
    unit.machine.set_data_layout_of(module);

    function_target::run(module, target)?;
    kernel_linkage::run(module);
    alloca_space::run(module);
    kernel_arguments::run(module);
    argument_copies::run(module);
    work_group_size::run(module, options)?;
    if let Some(waves) = options.waves_per_eu() {
        warnings.extend(waves_per_eu::annotate(module, target, waves));
    }
    float_flags::run(module, options);
    warnings.extend(float_modes::run(module, target, options));

    verifier::check(module)?;
    module.discard_new_value_names();
    // Early, since another thread may still be opening a library.
    if let Some(kernel) = module.kernels().next() {
        unit.machine.build_subtarget(kernel);
    }
    Ok(())
}
