//! Second tries at a part, for kernels that turn out to be short of registers.
//!
//! Only the back end knows how many registers a kernel needs. So a part with such kernels is
//! compiled again in another way, which each of them keeps if it helps. A try is for speed alone: if
//! it fails, the result so far stands.

use crate::{
    stages::{Dump, Variation},
    support::Result,
    values::{KernelInfo, OccupancyLimit, Relocatable, occupancy},
};
use code_object::Elf;
use std::collections::BTreeMap;

/// One compilation of a part.
pub struct Attempt {
    pub object: Relocatable,
    pub dump: Dump,
    pub variation: Variation,
}

/// Another way to compile some kernels.
struct Remedy {
    name: &'static str,
    /// Whether it has to start before the optimiser.
    needs_optimizer: bool,
    could_help: fn(&KernelInfo) -> bool,
    is_needed: fn(&Pressure) -> bool,
    /// Compares a kernel without it and with it.
    has_helped: fn(&Pressure, &Pressure) -> bool,
    apply: fn(&mut Variation, Vec<String>),
}

/// In this order, so that `version-loops` never costs a kernel its work-group limit.
const REMEDIES: [Remedy; 2] = [
    Remedy {
        name: "without version-loops",
        needs_optimizer: true,
        could_help: |kernel| kernel.versioned_loops.is_some(),
        is_needed: Pressure::is_high,
        has_helped: Pressure::is_worse_than,
        apply: |variation, kernels| variation.unversioned_kernels = kernels,
    },
    Remedy {
        name: "with a lower work-group limit",
        needs_optimizer: false,
        could_help: |kernel| kernel.fallback.is_some(),
        is_needed: |pressure| {
            pressure.vgpr_spills > 0 || pressure.scratch_with_calls > 0 && !pressure.has_spare_vgprs
        },
        has_helped: |before, after| {
            after.vgpr_spills < before.vgpr_spills
                || after.scratch_with_calls < before.scratch_with_calls
        },
        apply: |variation, kernels| variation.narrowed_kernels = kernels,
    },
];

/// What must not get worse.
pub(super) struct Pressure {
    pub occupancy: u32,
    is_bound_by_registers: bool,
    has_spare_vgprs: bool,
    pub spills: u32,
    pub vgpr_spills: u32,
    pub spills_to_scratch: bool,
    scratch_bytes: u32,
    /// The same, if the kernel makes calls. Its callees' spills show nowhere else.
    scratch_with_calls: u32,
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

/// Compiles the part again.
pub(super) type Retry<'a> = &'a dyn Fn(Variation) -> Result<Attempt>;

/// `is_optimized` says that a retry starts after the optimiser.
pub fn improve(mut best: Attempt, chip: &str, is_optimized: bool, retry: Retry) -> Attempt {
    for remedy in &REMEDIES {
        if remedy.needs_optimizer && is_optimized {
            continue;
        }
        match try_remedy(remedy, &best, chip, retry) {
            Ok(Some(better)) => best = better,
            Ok(None) => {}
            Err(error) => tracing::info!(%error, "the try {} failed", remedy.name),
        }
    }
    best
}

/// `None` if it helps no kernel.
fn try_remedy(
    remedy: &Remedy,
    best: &Attempt,
    chip: &str,
    retry: Retry,
) -> Result<Option<Attempt>> {
    let infos = &best.object.info.kernels;
    if !infos.values().any(remedy.could_help) {
        return Ok(None);
    }
    let mut before = measure(&best.object, chip)?;
    before.retain(|name, it| {
        (remedy.is_needed)(it) && infos.get(name).is_some_and(remedy.could_help)
    });
    if before.is_empty() {
        return Ok(None);
    }
    let retry_for = |kernels: &[String]| {
        let mut variation = best.variation.clone();
        (remedy.apply)(&mut variation, kernels.into());
        retry(variation)
    };
    let mut kernels: Vec<_> = before.keys().cloned().collect();
    let trial = retry_for(&kernels)?;
    let after = measure(&trial.object, chip)?;
    kernels.retain(|name| {
        after
            .get(name)
            .is_some_and(|it| (remedy.has_helped)(&before[name], it))
    });
    if kernels.is_empty() {
        return Ok(None);
    }
    tracing::info!(?kernels, "compiled {}, for lack of registers", remedy.name);
    if kernels.len() == before.len() {
        return Ok(Some(trial));
    }
    retry_for(&kernels).map(Some)
}

pub(super) fn measure(object: &Relocatable, chip: &str) -> Result<BTreeMap<String, Pressure>> {
    let elf = Elf::parse(&object.bytes)?;
    let symbols = elf.all_symbols()?;
    let mut pressures = BTreeMap::new();
    for kernel in elf.metadata()?.kernels {
        let descriptor = symbols.get(&kernel.symbol).map_or(&[][..], |it| it.bytes);
        let dynamic_lds = object.info.dynamic_lds_bytes(&kernel.name);
        let (occupancy, limit) = occupancy::of(chip, &kernel, descriptor, dynamic_lds);
        let info = object.info.kernels.get(&kernel.name);
        let has_calls = info.is_some_and(|it| !it.callees.is_empty());
        let limits = occupancy::limits_of(chip, &kernel, descriptor);
        let pressure = Pressure {
            occupancy,
            is_bound_by_registers: matches!(
                limit,
                OccupancyLimit::Vgprs | OccupancyLimit::Sgprs | OccupancyLimit::WavesPerEu
            ),
            has_spare_vgprs: limits.has_spare_vgprs(kernel.vgprs, kernel.max_work_group_size),
            spills: kernel.vgpr_spills + kernel.sgpr_spills,
            vgpr_spills: kernel.vgpr_spills,
            spills_to_scratch: kernel.spills_to_scratch(),
            scratch_bytes: kernel.scratch_bytes,
            scratch_with_calls: if has_calls { kernel.scratch_bytes } else { 0 },
        };
        pressures.insert(kernel.name, pressure);
    }
    Ok(pressures)
}
