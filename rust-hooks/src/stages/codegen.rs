//! Runs the back end, straight to an object file.

use super::{Legal, Unit, dump, dynamic_lds_size};
use crate::{
    explain::{LoadInput, explain_failure, spill_notes},
    llvm::{Format, Module, Output},
    support::Result,
    values::{Listings, Relocatable},
};
use code_object::{Elf, KernelMetadata};
use std::mem;
use tracing::info_span;

pub fn codegen(
    Legal(mut unit): Legal,
    wants_listings: bool,
    load: LoadInput,
) -> Result<Relocatable> {
    let outcome = emit(&mut unit, wants_listings, load);
    let dumped = match &unit.info.listings {
        Some(listings) => unit.dump.file(dump::ISA, listings.isa.as_bytes()),
        None => Ok(()),
    };
    let warnings = unit.take_warnings();
    let bytes = dumped
        .and(outcome)
        .map_err(|error| error.after(&warnings))?;

    let (mut info, started) = (mem::take(&mut unit.info), unit.started);
    info_span!("tear_down").in_scope(|| drop(unit));
    info.warnings = warnings;
    info.compile_time = started.elapsed();
    Ok(Relocatable { bytes, info })
}

fn emit(unit: &mut Unit, wants_listings: bool, load: LoadInput) -> Result<Vec<u8>> {
    if wants_listings {
        unit.info.listings = Some(list(unit)?);
    }
    let mut copy = None;
    if unit.settings.options.debug_info() {
        copy = Some(unit.module.duplicate()?);
    }
    let (module, machine) = (&mut unit.module, &mut unit.machine);
    machine.prefer_used();
    let emitted = info_span!("codegen").in_scope(|| module.emit(Output::Object, machine));
    let (target, level) = (&unit.settings.target, machine.opt_level());
    let mut object = emitted.map_err(|failure| explain_failure(&failure, target, level, load))?;
    dynamic_lds_size::unlist_where_unread(&mut object, &mut unit.info)?;
    if let Some(copy) = copy {
        locate_spills(unit, &object, copy)?;
    }
    Ok(object)
}

/// Only a unit that spills pays for a second run of the back end.
fn locate_spills(unit: &mut Unit, object: &[u8], copy: Module) -> Result<()> {
    let mut kernels = Elf::parse(object)?.metadata()?.kernels;
    kernels.retain(KernelMetadata::spills_to_scratch);
    // Level 0 spills by design, and gets no warning.
    if kernels.is_empty() || unit.settings.options.level() == 0 {
        return Ok(());
    }
    let isa = assembly_text(unit, copy);
    for kernel in kernels {
        unit.info.kernel_mut(&kernel.name).spill_notes = spill_notes(&isa, &kernel.name);
    }
    Ok(())
}

/// The ISA comes from a copy, so that asking for it changes no byte of the object.
fn list(unit: &mut Unit) -> Result<Listings> {
    let llvm_ir = unit.module.write(Format::Text)?;
    let copy = unit.module.duplicate()?;
    Ok(Listings {
        llvm_ir: String::from_utf8_lossy(&llvm_ir).into_owned(),
        isa: assembly_text(unit, copy),
    })
}

fn assembly_text(unit: &Unit, mut copy: Module) -> String {
    let mut machine = unit.settings.target.machine(unit.machine.back_end_level());
    // If this fails, so does the object, with a better message.
    let isa = copy.emit(Output::Assembly, &mut machine);
    String::from_utf8_lossy(&isa.unwrap_or_default()).into_owned()
}
