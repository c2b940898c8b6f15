//! Sees to it that `version-loops` costs no kernel its occupancy, and makes none spill.
//!
//! Only the back end knows how many registers a kernel needs. So a changed kernel that is short of
//! them is compiled again without that pass, and keeps the better result. Few are short.

use crate::{
    support::Result,
    values::{OccupancyLimit, Relocatable, occupancy},
};
use code_object::Elf;
use std::collections::{BTreeMap, HashSet};

/// What must not get worse.
struct Pressure {
    occupancy: u32,
    is_bound_by_registers: bool,
    spills: u32,
    scratch_bytes: u32,
}

impl Pressure {
    fn is_high(&self) -> bool {
        self.is_bound_by_registers || self.spills > 0 || self.scratch_bytes > 0
    }

    fn is_worse_than(&self, other: &Self) -> bool {
        self.occupancy < other.occupancy
            || self.spills > other.spills
            || self.scratch_bytes > other.scratch_bytes
    }
}

/// `compile(spared, is_trial)` compiles the same unit again, and leaves those kernels' loops alone.
pub fn relieve(
    objects: Vec<Relocatable>,
    chip: &str,
    compile: impl Fn(&[String], bool) -> Result<Vec<Relocatable>>,
) -> Result<Vec<Relocatable>> {
    let kernels = objects.iter().flat_map(|it| &it.info.kernels);
    let changed: HashSet<_> = kernels
        .filter_map(|(name, it)| it.versioned_loops.and(Some(name)))
        .collect();
    if changed.is_empty() {
        return Ok(objects);
    }
    let mut suspects = measure(&objects, chip)?;
    suspects.retain(|name, it| it.is_high() && changed.contains(name));
    if suspects.is_empty() {
        return Ok(objects);
    }
    let mut spared: Vec<_> = suspects.keys().cloned().collect();
    let without = measure(&compile(&spared, true)?, chip)?;
    spared.retain(|name| {
        without
            .get(name)
            .is_some_and(|it| suspects[name].is_worse_than(it))
    });
    if spared.is_empty() {
        return Ok(objects);
    }
    tracing::info!(kernels = ?spared, "version-loops is undone, for lack of registers");
    compile(&spared, false)
}

fn measure(objects: &[Relocatable], chip: &str) -> Result<BTreeMap<String, Pressure>> {
    let mut pressures = BTreeMap::new();
    for object in objects {
        pressures.extend(measure_one(object, chip)?);
    }
    Ok(pressures)
}

fn measure_one(object: &Relocatable, chip: &str) -> Result<BTreeMap<String, Pressure>> {
    let elf = Elf::parse(&object.bytes)?;
    let symbols = elf.all_symbols()?;
    let mut pressures = BTreeMap::new();
    for kernel in elf.metadata()?.kernels {
        let descriptor = symbols.get(&kernel.symbol).map_or(&[][..], |it| it.bytes);
        let dynamic_lds = object.info.dynamic_lds_bytes(&kernel.name);
        let (occupancy, limit) = occupancy::of(chip, &kernel, descriptor, dynamic_lds);
        let pressure = Pressure {
            occupancy,
            is_bound_by_registers: matches!(
                limit,
                OccupancyLimit::Vgprs | OccupancyLimit::Sgprs | OccupancyLimit::WavesPerEu
            ),
            spills: kernel.vgpr_spills + kernel.sgpr_spills,
            scratch_bytes: kernel.scratch_bytes,
        };
        pressures.insert(kernel.name, pressure);
    }
    Ok(pressures)
}
