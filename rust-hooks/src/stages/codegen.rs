//! Runs the back end, straight to an object file.

use super::{Legal, Unit, dynamic_lds_size};
use crate::{
    explain::{LoadInput, explain_failure, spill_notes},
    llvm::Output,
    support::Result,
    values::{FinalIr, Relocatable},
};
use code_object::{Elf, KernelMetadata};
use std::mem;
use tracing::info_span;

pub fn codegen(
    Legal(mut unit): Legal,
    keeps_final_ir: bool,
    load: LoadInput,
) -> Result<Relocatable> {
    let outcome = emit(&mut unit, keeps_final_ir, load);
    let warnings = unit.take_warnings();
    let bytes = outcome.map_err(|error| error.after(&warnings))?;

    let (mut info, started) = (mem::take(&mut unit.info), unit.started);
    info_span!("tear_down").in_scope(|| drop(unit));
    info.warnings = warnings;
    info.compile_time = started.elapsed();
    Ok(Relocatable { bytes, info })
}

fn emit(unit: &mut Unit, keeps_final_ir: bool, load: LoadInput) -> Result<Vec<u8>> {
    let has_lines = unit.settings.options.debug_info();
    if keeps_final_ir || has_lines {
        let final_ir = FinalIr::new(&mut unit.module, &mut unit.machine)?;
        unit.info.final_ir.push(final_ir);
    }
    let (module, machine) = (&mut unit.module, &mut unit.machine);
    let emitted = info_span!("codegen").in_scope(|| module.emit(Output::Object, machine));
    let (target, level) = (&unit.settings.target, machine.opt_level());
    let mut object = emitted.map_err(|failure| explain_failure(&failure, target, level, load))?;
    dynamic_lds_size::unlist_where_unread(&mut object, &mut unit.info)?;
    if has_lines {
        locate_spills(unit, &object)?;
    }
    if !keeps_final_ir {
        unit.info.final_ir.clear();
    }
    Ok(object)
}

/// Only a unit that spills pays for a second run of the back end.
fn locate_spills(unit: &mut Unit, object: &[u8]) -> Result<()> {
    let mut kernels = Elf::parse(object)?.metadata()?.kernels;
    kernels.retain(KernelMetadata::spills_to_scratch);
    // Level 0 spills by design, and gets no warning.
    if kernels.is_empty() || unit.settings.options.level() == 0 {
        return Ok(());
    }
    let isa = unit.info.final_ir[0].isa(&unit.settings.target, unit.module.guard())?;
    for kernel in kernels {
        unit.info.kernel_mut(&kernel.name).spill_notes = spill_notes(&isa, &kernel.name);
    }
    Ok(())
}
