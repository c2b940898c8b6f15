//! Runs the back end, straight to an object file.

use super::{Legal, Unit, dump, dynamic_lds_size};
use crate::{
    explain::{LoadInput, explain_failure},
    llvm::{Format, Output},
    support::Result,
    values::{Listings, Relocatable},
};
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
    let (module, machine) = (&mut unit.module, &mut unit.machine);
    machine.prefer_used();
    let emitted = info_span!("codegen").in_scope(|| module.emit(Output::Object, machine));
    let (target, level) = (&unit.settings.target, machine.opt_level());
    let mut object = emitted.map_err(|failure| explain_failure(&failure, target, level, load))?;
    dynamic_lds_size::unlist_where_unread(&mut object, &mut unit.info)?;
    Ok(object)
}

/// The ISA comes from a copy, so that asking for it changes no byte of the object.
fn list(unit: &mut Unit) -> Result<Listings> {
    let llvm_ir = unit.module.write(Format::Text)?;
    let mut copy = unit.module.duplicate()?;
    let mut machine = unit.settings.target.machine(unit.machine.opt_level());
    // If this fails, so will the object, with a better message.
    let isa = copy
        .emit(Output::Assembly, &mut machine)
        .unwrap_or_default();
    Ok(Listings {
        llvm_ir: String::from_utf8_lossy(&llvm_ir).into_owned(),
        isa: String::from_utf8_lossy(&isa).into_owned(),
    })
}
