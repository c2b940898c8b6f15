//! Takes the library functions that are called, and fits them to the target and the options.

use super::{Linked, Prepared, Snapshot, Unit, prepare::check_fit};
use crate::{
    analysis::CallGraph,
    checks::{self, calls, intrinsics, memory, printf, symbols},
    libraries::constants,
    llvm::{Block, Function, Module},
    passes::{float_modes, function_target, library_math, work_group_size},
    support::{Diagnostic, Error, Result},
};
use std::{collections::HashSet, mem};

pub fn link_libraries(Prepared(mut unit): Prepared) -> Result<Linked> {
    let outcome = tracing::info_span!("link_libraries").in_scope(|| {
        library_math::run(&unit.module, &unit.machine);
        link_and_specialize(&mut unit)?;
        find_reliance_on_limit(&mut unit);
        check(&unit)
    });
    unit.end_step(outcome, Snapshot::Linked).map(Linked)
}

pub(super) fn link_and_specialize(unit: &mut Unit) -> Result<()> {
    let (options, target) = (&unit.settings.options, &unit.settings.target);
    let (module, machine) = (&mut unit.module, &mut unit.machine);
    let new_names = unit
        .linker
        .link(module, machine, &unit.settings.libraries)?;
    for (path, bitcode) in mem::take(&mut unit.linker.own_parts) {
        let (part, subject) = (
            Module::parse(&bitcode, module.guard())?,
            format!("'{}'", path.display()),
        );
        // What these say of an instruction is about the library, and not about the input.
        let detach = |it: &Diagnostic| Diagnostic::warning(it.message());
        let warnings = check_fit(&part, &subject, machine, target)
            .map_err(|error| Error::new(error.diagnostics[0].message()))?;
        unit.info.warnings.extend(warnings.iter().map(detach));
    }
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

    // At every level: the branches that are not taken hold other chips' instructions.
    let readers = constants::define(module, target, options);
    let is_reader = |function: Function| readers.contains(&function.name());
    module.run_function_passes(is_reader, "sccp,simplifycfg", machine)?;
    if !new_names.is_empty() {
        module.run_passes("globaldce", machine)?;
    }
    function_target::check_library(module, &stripped, target)?;
    unit.linker.record_state(module, &new_names)
}

/// Now that the libraries' reads of work-item ids can be seen, and none is folded away yet.
fn find_reliance_on_limit(unit: &mut Unit) {
    let module = &unit.module;
    if unit.narrowed_kernels.is_empty() {
        return;
    }
    let ids = work_group_size::work_item_ids(module).into_iter().flatten();
    let readers: HashSet<_> = ids
        .flat_map(Function::calls)
        .map(|it| it.function())
        .collect();
    let graph = CallGraph::new(module);
    for name in &unit.narrowed_kernels {
        if let Some(kernel) = module.function(name)
            && graph
                .reachable(kernel)
                .iter()
                .any(|it| readers.contains(it))
        {
            unit.info.kernel_mut(name).relies_on_default_limit = true;
        }
    }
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
