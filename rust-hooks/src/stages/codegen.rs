//! Runs the back end, straight to an object file.

use super::{Legal, Unit, dynamic_lds_size};
use crate::{
    explain::{LoadInput, explain_failure, spill_notes},
    llvm::Output,
    support::Result,
    values::{FinalIr, Relocatable},
    workarounds,
};
use code_object::{Elf, KernelMetadata};
use std::mem;
use tracing::info_span;

/// What is kept for the listings.
#[derive(Clone, Copy, Hash, PartialEq, PartialOrd, Eq, Ord)]
pub enum Keep {
    Nothing,
    /// The ISA's text then takes another run of the back end.
    FinalIr,
    FinalIrAndIsa,
}

pub fn codegen(Legal(mut unit): Legal, keep: Keep, load: LoadInput) -> Result<Relocatable> {
    let outcome = emit(&mut unit, keep, load);
    let warnings = unit.take_warnings();
    let bytes = outcome.map_err(|error| error.after(&warnings))?;

    let (mut info, started) = (mem::take(&mut unit.info), unit.started);
    info_span!("tear_down").in_scope(|| drop(unit));
    info.warnings = warnings;
    info.compile_time = started.elapsed();
    Ok(Relocatable { bytes, info })
}

fn emit(unit: &mut Unit, keep: Keep, load: LoadInput) -> Result<Vec<u8>> {
    let has_lines = unit.settings.options.debug_info();
    let needed = if has_lines {
        Keep::FinalIr
    } else {
        Keep::Nothing
    };
    let earlier_warnings = unit.take_warnings();
    unit.info.warnings = earlier_warnings;
    let mut retries = workarounds::retries(&mut unit.module, &unit.settings.target)?;
    let mut object = loop {
        let object = run_back_end(unit, keep.max(needed), load)?;
        match retries.next(&object, &unit.settings.target)? {
            Some(rewritten) => unit.module.replace_with(rewritten),
            None => break object,
        }
        // The next try gives them again.
        unit.module.take_warnings();
    };
    dynamic_lds_size::unlist_where_unread(&mut object, &mut unit.info)?;
    if has_lines {
        locate_spills(unit, &object)?;
    }
    if keep == Keep::Nothing {
        unit.info.final_ir.clear();
    }
    Ok(object)
}

fn run_back_end(unit: &mut Unit, keep: Keep, load: LoadInput) -> Result<Vec<u8>> {
    let (module, machine, target) = (&mut unit.module, &mut unit.machine, &unit.settings.target);
    if keep != Keep::Nothing {
        unit.info.final_ir = vec![FinalIr::new(module, machine, target)?];
    }
    let (changes, level) = (workarounds::back_end_changes(target), machine.opt_level());
    let span = info_span!("codegen").entered();
    let emitted = if keep == Keep::FinalIrAndIsa && !machine.is_customized() {
        let twin = target.machine(machine.back_end_level());
        let both = module.emit_with_listing(machine, twin, &changes);
        both.map(|(object, isa)| {
            unit.info.final_ir[0].set_isa(&isa);
            object
        })
    } else {
        module.emit(Output::Object, machine, &changes)
    };
    drop(span);
    machine.interrupt.check()?;
    Ok(emitted.map_err(|failure| explain_failure(&failure, target, level, load))?)
}

/// Only a unit that spills pays for a second run of the back end.
fn locate_spills(unit: &mut Unit, object: &[u8]) -> Result<()> {
    let mut kernels = Elf::parse(object)?.metadata()?.kernels;
    kernels.retain(KernelMetadata::spills_to_scratch);
    // Level 0 spills by design, and gets no warning.
    if kernels.is_empty() || unit.settings.options.level() == 0 {
        return Ok(());
    }
    let (target, guard) = (&unit.settings.target, unit.module.guard());
    let isa = unit.info.final_ir[0].isa(target, guard, &unit.machine.interrupt)?;
    for kernel in kernels {
        unit.info.kernel_mut(&kernel.name).spill_notes = spill_notes(&isa, &kernel.name);
    }
    Ok(())
}
