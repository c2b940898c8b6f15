//! A chip's registers, LDS and wave slots, and the occupancy that follows from them.

use super::{Target, features};
use crate::llvm::{tables, version};

pub const MAX_WORK_GROUP_SIZE: u32 = 1024;

/// The figures are those of LLVM's `AMDGPUBaseInfo`, which it does not export.
pub struct Limits {
    /// The LDS bytes that one work-group can address.
    pub lds_bytes: u64,
    /// The scratch bytes that one work-item can have.
    pub scratch_bytes: u64,
    pub max_waves: u32,
    /// The unit of a kernel descriptor's VGPR count.
    pub vgpr_encoding: u32,
    wave_size: u32,
    major: u32,
    vgprs: u32,
    vgpr_granule: u32,
    /// The execution units that share the LDS and the barriers.
    units: u32,
    shared_lds_bytes: u64,
    /// A work-group's LDS is allocated in blocks of this size.
    lds_granule: u64,
    barriers: u32,
}

impl Limits {
    /// `cu_mode` is whether a work-group stays on one compute unit of an RDNA pair.
    pub fn new(chip: &str, wave_size: u32, cu_mode: bool) -> Self {
        let enabled = features::enabled(chip, "");
        let has = |feature: &str| enabled.contains(feature);
        let major = tables::chip(chip).map_or(0, |(_, facts)| facts.major);
        let lanes_halved = if wave_size == 32 { 2 } else { 1 };
        let (max_waves, vgprs, vgpr_granule) = if has("gfx90a-insts") && major < 10 {
            (8, 512, 8)
        } else if major < 10 {
            (10, 256, 4)
        } else if has(version::MORE_VGPRS) {
            (16, 768 * lanes_halved, 12 * lanes_halved)
        } else if has("gfx10-3-insts") {
            (16, 512 * lanes_halved, 8 * lanes_halved)
        } else {
            (20, 512 * lanes_halved, 4 * lanes_halved)
        };
        let lds_bytes = enabled
            .iter()
            .filter_map(|feature| feature.strip_prefix("addressablelocalmemorysize"))
            .filter_map(|bytes| bytes.parse().ok())
            .max()
            .unwrap_or(32768);
        let vgpr_encoding = if has("1024-addressable-vgprs") {
            16
        } else if has("gfx90a-insts") {
            8
        } else {
            4 * lanes_halved
        };
        let is_rdna = major >= 10 && !features::is_gfx125x(chip);
        let paired = is_rdna && !cu_mode;
        let wave_scratch_bytes: u64 = match major {
            12.. => 256 * ((1 << 18) - 1),
            11 => 256 * ((1 << 15) - 1),
            _ => 1024 * ((1 << 13) - 1),
        };
        Self {
            lds_bytes,
            scratch_bytes: wave_scratch_bytes / u64::from(wave_size),
            max_waves,
            vgpr_encoding,
            wave_size,
            major,
            vgprs,
            vgpr_granule,
            units: if is_rdna && cu_mode { 2 } else { 4 },
            shared_lds_bytes: if paired { lds_bytes * 2 } else { lds_bytes },
            lds_granule: match chip {
                "gfx950" => 1280,
                _ if features::is_gfx125x(chip) => 2048,
                _ if has("gfx10-3-insts") => 1024,
                _ => 512,
            },
            barriers: if paired { 32 } else { 16 },
        }
    }

    pub fn of(target: &Target) -> Self {
        Self::new(&target.chip, target.wave_size(), target.has("cumode"))
    }

    fn waves_of_groups(&self, groups: u32, work_group_size: u32) -> u32 {
        let waves = groups.saturating_mul(work_group_size.div_ceil(self.wave_size));
        waves.div_ceil(self.units).clamp(1, self.max_waves)
    }

    /// The waves that one work-group puts on each execution unit.
    pub fn waves_needed(&self, work_group_size: u32) -> u32 {
        self.waves_of_groups(1, work_group_size)
    }

    pub fn waves_by_work_group(&self, work_group_size: u32) -> u32 {
        let groups = match work_group_size.div_ceil(self.wave_size) {
            // A single wave needs no barrier.
            0 | 1 => self.max_waves * self.units,
            waves => (self.max_waves * self.units / waves).min(self.barriers),
        };
        self.waves_of_groups(groups, work_group_size)
    }

    pub fn waves_by_lds(&self, bytes: u64, work_group_size: u32) -> u32 {
        let allocated = bytes
            .div_ceil(self.lds_granule)
            .saturating_mul(self.lds_granule);
        let groups = self.shared_lds_bytes / allocated.max(1);
        self.waves_of_groups(groups as u32, work_group_size)
    }

    pub fn waves_by_vgprs(&self, vgprs: u32) -> u32 {
        let granules = vgprs.div_ceil(self.vgpr_granule).max(1);
        (self.vgprs / self.vgpr_granule / granules).clamp(1, self.max_waves)
    }

    /// Whether work-groups of this size could have another block of VGPRs.
    pub fn has_spare_vgprs(&self, vgprs: u32, work_group_size: u32) -> bool {
        self.waves_by_vgprs(vgprs + self.vgpr_granule) >= self.waves_needed(work_group_size)
    }

    pub fn waves_by_sgprs(&self, sgprs: u32) -> u32 {
        let steps: &[u32] = match self.major {
            10.. => return self.max_waves,
            8 | 9 => &[80, 88, 100],
            _ => &[48, 56, 64, 72, 80],
        };
        let exceeded = steps.iter().filter(|&&step| sgprs > step).count();
        (10 - exceeded as u32).min(self.waves_beside_trap_handler(sgprs))
    }

    /// The bound from scalar registers, if this LLVM counts a trap handler's among them.
    pub fn waves_beside_trap_handler(&self, sgprs: u32) -> u32 {
        const TRAP_SGPRS: u32 = 16;
        if !version::COUNTS_TRAP_SGPRS || self.major >= 10 {
            return self.max_waves;
        }
        let (all, granule) = if self.major < 8 { (512, 8) } else { (800, 16) };
        let taken = sgprs.saturating_add(TRAP_SGPRS).div_ceil(granule);
        (all / granule / taken).clamp(1, self.max_waves)
    }
}
