//! How many of a kernel's waves fit on an execution unit.

use crate::config::Limits;
use code_object::{KernelMetadata, word_at};
use serde::{Deserialize, Serialize};
use std::fmt;

/// What bounds a kernel's occupancy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum OccupancyLimit {
    /// Nothing of the kernel's: every wave slot is in use.
    Chip,
    /// Whole work-groups do not fill the slots, or need more barriers than there are.
    WorkGroupSize,
    /// Work-groups' LDS.
    Lds,
    /// Vector and accumulation registers.
    Vgprs,
    /// Scalar registers.
    Sgprs,
    /// The descriptor reserves registers that the code does not use, to keep to a maximum.
    WavesPerEu,
}

impl fmt::Display for OccupancyLimit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// Where a kernel descriptor has `COMPUTE_PGM_RSRC1`, and that register's fields.
const RSRC1: usize = 48;
const VGPR_BLOCKS: u32 = 0x3f;
const SGPR_BLOCKS: u32 = 0xf << 6;
const WGP_MODE: u32 = 1 << 29;

/// Those of the chip, in the kernel's wave size and mode.
pub fn limits_of(chip: &str, kernel: &KernelMetadata, descriptor: &[u8]) -> Limits {
    let wave_size = if kernel.wave_size == 32 { 32 } else { 64 };
    Limits::new(chip, wave_size, word_at(descriptor, RSRC1) & WGP_MODE == 0)
}

pub fn of(
    chip: &str,
    kernel: &KernelMetadata,
    descriptor: &[u8],
    dynamic_lds: u64,
) -> (u32, OccupancyLimit) {
    let (rsrc1, limits) = (
        word_at(descriptor, RSRC1),
        limits_of(chip, kernel, descriptor),
    );
    let size = kernel.max_work_group_size;
    let lds = u64::from(kernel.lds_bytes).saturating_add(dynamic_lds);
    if lds > limits.lds_bytes {
        return (0, OccupancyLimit::Lds);
    }
    let reserved = ((rsrc1 & VGPR_BLOCKS) + 1) * limits.vgpr_encoding;
    let reserved_sgprs = (((rsrc1 & SGPR_BLOCKS) >> 6) + 1) * 8;
    // Of equal bounds, the first is named.
    [
        (limits.max_waves, OccupancyLimit::Chip),
        (
            limits.waves_by_work_group(size),
            OccupancyLimit::WorkGroupSize,
        ),
        (limits.waves_by_lds(lds, size), OccupancyLimit::Lds),
        (limits.waves_by_vgprs(kernel.vgprs), OccupancyLimit::Vgprs),
        (limits.waves_by_sgprs(kernel.sgprs), OccupancyLimit::Sgprs),
        (limits.waves_by_vgprs(reserved), OccupancyLimit::WavesPerEu),
        (
            limits.waves_beside_trap_handler(reserved_sgprs),
            OccupancyLimit::WavesPerEu,
        ),
    ]
    .into_iter()
    .min_by_key(|(waves, _)| *waves)
    .expect("the list is not empty")
}
