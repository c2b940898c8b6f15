//! Refuses what the optimiser would erase, and then repairs and annotates a front end's IR.

use super::{Prepared, Snapshot, Source, Unit};
use crate::{
    checks::{self, calls, hidden_layout, intrinsics, memory, symbols, vectors, verifier},
    config::{Target, check_triple, chip_in_triple},
    llvm::Module,
    passes::{
        alloca_space, argument_copies, data_layout, dynamic_arrays, float_flags, float_modes,
        function_attributes, function_target, kernel_arguments, kernel_linkage, newer_forms,
        schedule, waves_per_eu, work_group_size,
    },
    support::{Diagnostic, Error, Result},
    values::Fallback,
    workarounds::Stage,
};

pub fn prepare(Source(mut unit): Source) -> Result<Prepared> {
    let outcome = tracing::info_span!("prepare").in_scope(|| run(&mut unit));
    unit.end_step(outcome, Snapshot::Prepared).map(Prepared)
}

/// Checks the module as the front end gave it, before the optimiser can erase the evidence.
fn check_input(module: &Module) -> Result<()> {
    if !module.triple().is_empty() {
        check_triple(&module.triple())?;
    }
    checks::refuse([vectors::check(module)])?;
    checks::refuse([
        symbols::kernels(module),
        symbols::variables(module),
        calls::check(module, Diagnostic::at_input),
        intrinsics::foreign(module),
        memory::check(module),
    ])
}

/// Checks that code which was written for some chip and code object version means the same
/// with the target's. Returns the warnings.
pub(super) fn check_fit(
    module: &Module,
    subject: &str,
    target: &Target,
) -> Result<Vec<Diagnostic>> {
    let other_chip = chip_in_triple(&module.triple()).filter(|chip| *chip != target.chip);
    let found = [
        other_chip.map(|chip| {
            Diagnostic::warning(format!(
                "the triple of {subject} is for {chip}, but the chip is {}. Set chip={chip}, unless \
                 the code suits both",
                target.chip
            ))
        }),
        hidden_layout::check(module, target, subject),
    ];
    Error::check(found.into_iter().flatten().collect())
}

fn run(unit: &mut Unit) -> Result<()> {
    check_input(&unit.module)?;
    let warnings = check_fit(&unit.module, "the input", &unit.settings.target)?;
    unit.info.warnings.extend(warnings);
    data_layout::run(&mut unit.module, &unit.machine.data_layout())?;
    unit.set_target();

    let (options, target) = (&unit.settings.options, &unit.settings.target);
    let (module, info) = (&mut unit.module, &mut unit.info);
    newer_forms::run(module);
    function_attributes::run(module, &options.function_attributes());
    function_target::run(module, target)?;
    kernel_linkage::run(module);
    alloca_space::run(module);
    dynamic_arrays::run(module);
    kernel_arguments::run(module);
    argument_copies::run(module);
    for (kernel, limit) in work_group_size::run(module, options)? {
        if !unit.settings.is_limit_given && options.level() > 0 {
            let states_waves = waves_per_eu::is_stated(kernel);
            info.kernel_mut(&kernel.name()).fallback = Some(Fallback {
                limit,
                states_waves,
            });
        }
    }
    let warnings = &mut info.warnings;
    if let Some(waves) = options.waves_per_eu() {
        warnings.extend(waves_per_eu::annotate(module, target, waves));
    }
    if let Some(strategy) = options.schedule() {
        schedule::run(module, strategy);
    }
    float_flags::run(module, options);
    warnings.extend(float_modes::run(module, target, options));

    verifier::check(module)?;
    module.discard_new_value_names();
    unit.work_round(Stage::Input);
    // That may have made kernels.
    checks::refuse([symbols::kernels(&unit.module)])
}
