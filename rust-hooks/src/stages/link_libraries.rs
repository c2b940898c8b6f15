//! Takes the library functions that are called, and fits them to the target and the options.

use super::{Linked, Prepared, Snapshot, Unit, prepare::check_fit};
use crate::{
    analysis::has_library_prefix,
    checks::{self, calls, intrinsics, memory, printf, symbols},
    config::Target,
    host::Guard,
    libraries::{self, constants},
    llvm::{Block, DataLayout, Format, Function, Module, Position},
    passes::{convergence, data_layout, float_modes, function_target, library_math, loop_allocas},
    support::{Diagnostic, Error, Result},
    workarounds::Stage,
};
use std::{path::Path, sync::Arc};

pub fn link_libraries(Prepared(mut unit): Prepared) -> Result<Linked> {
    let outcome = tracing::info_span!("link_libraries").in_scope(|| {
        library_math::run(&unit.module, &unit.machine);
        link_and_specialize(&mut unit)?;
        convergence::run(&unit.module);
        loop_allocas::run(&unit.module);
        check(&unit)?;
        unit.work_round(Stage::Optimizer);
        Ok(())
    });
    unit.end_step(outcome, Snapshot::Linked).map(Linked)
}

pub(super) fn link_and_specialize(unit: &mut Unit) -> Result<()> {
    let (options, target) = (&unit.settings.options, &unit.settings.target);
    let (module, machine) = (&mut unit.module, &mut unit.machine);
    let libraries = &unit.settings.libraries;
    let context = (target, &machine.data_layout(), module.guard());
    let mut fit = |path: &Path, part| fit_own_part(path, part, context, &mut unit.info.warnings);
    let new_names = unit.linker.link(module, machine, libraries, &mut fit)?;
    if !new_names.is_empty() {
        Error::check(calls::check(module, Diagnostic::at))?;
    }

    if let Some(warning) = printf::check(module)
        && !unit.info.warnings.contains(&warning)
    {
        unit.info.warnings.push(warning);
    }

    let is_new = |function: &Function| new_names.contains(&function.name());
    let new_functions = module.definitions().filter(is_new);
    let stripped: Vec<_> = new_functions.map(function_target::strip_library).collect();
    float_modes::adapt_library(module, is_new, options);
    for function in module.definitions().filter(is_new) {
        if has_library_prefix(&function.name()) || function.name().contains("native_") {
            library_math::keep_approximations(function);
            // No inliner will weigh the call, and the IR's producer has not seen this code.
            if options.back_end_only() && !function.has(Position::Function, "noinline") {
                function.add(Position::Function, "alwaysinline");
            }
        }
    }

    // At every level: the branches that are not taken hold other chips' instructions.
    let readers = constants::define(module, target, options);
    let is_reader = |function: Function| readers.contains(&function.name());
    module.run_function_passes(is_reader, "sccp,simplifycfg", machine)?;
    if !new_names.is_empty() {
        module.run_passes("globaldce", machine)?;
    }
    function_target::check_library(module, &stripped, target)?;
    checks::refuse([libraries::old::check(module, &new_names, libraries, target)])?;
    unit.linker.record_state(module, &new_names)
}

/// What was taken from a file of `link-bitcode`, in AMDGPU's data layout.
fn fit_own_part(
    path: &Path,
    bitcode: Arc<[u8]>,
    (target, layout, guard): (&Target, &DataLayout, Guard),
    warnings: &mut Vec<Diagnostic>,
) -> Result<Arc<[u8]>> {
    let (mut part, subject) = (
        Module::parse(&bitcode, guard)?,
        format!("'{}'", path.display()),
    );
    // What these say of an instruction is about the library, and not about the input.
    let detach = |error: Error| Error::new(error.diagnostics[0].message());
    let found = check_fit(&part, &subject, target).map_err(detach)?;
    warnings.extend(found.iter().map(|it| Diagnostic::warning(it.message())));
    if !data_layout::run(&mut part, layout).map_err(|it| detach(it.within(&subject)))? {
        return Ok(bitcode);
    }
    Ok(part.write(Format::Bitcode)?.into())
}

/// Checks what libraries brought in, and what the optimiser may be about to fold away.
fn check(unit: &Unit) -> Result<()> {
    let (module, settings) = (&unit.module, &unit.settings);
    // Elsewhere, a branch that is yet to be folded may guard another chip's code.
    let always_run = module
        .kernels()
        .flat_map(|kernel| kernel.blocks().take(1))
        .flat_map(Block::instructions);
    let mut errors = intrinsics::unavailable(module, &settings.target, always_run);
    if settings.libraries.has_own() {
        errors.extend(symbols::variables(module));
        errors.extend(intrinsics::foreign(module));
        errors.extend(memory::check(module));
        // These count instructions of the linked module, and not of the input.
        for error in &mut errors {
            error.instruction = None;
        }
    }
    checks::refuse([errors])
}
