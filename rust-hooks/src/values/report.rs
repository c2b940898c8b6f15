//! What each kernel of a code object needs of the chip.

use super::{
    Argument, ArgumentNames, KernelInfo, ModuleInfo, OccupancyLimit, arguments, occupancy,
};
use crate::{
    analysis::LdsBuffer,
    config::Options,
    host::{Guard, without_fork},
    llvm::{Disassembler, tables},
    support::Result,
};
use code_object::{Elf, KernelMetadata, Symbol};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The resources of a code object's kernels. All are static counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of the JSON form, which is 1. Fields may be added within a version.
    pub version: u32,
    /// The module's name. A code object does not record it.
    pub module: Option<String>,
    /// The target id.
    pub chip: String,
    /// 4, 5 or 6.
    pub code_object_version: u32,
    /// The size of the code object.
    pub bytes: u64,
    /// In the order of the code object's metadata.
    pub kernels: Vec<KernelReport>,
}

/// One kernel's resources. All but the spill counts include the functions that it calls.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct KernelReport {
    /// The kernel's symbol.
    pub name: String,
    /// Vector registers for each lane. On chips with one file for both, AGPRs are included.
    pub vgprs: u32,
    /// Accumulation registers for each lane.
    pub agprs: u32,
    /// Scalar registers for each wave.
    pub sgprs: u32,
    /// VGPRs spilled, to AGPRs or to scratch.
    pub vgpr_spills: u32,
    /// SGPRs spilled, mostly to VGPR lanes.
    pub sgpr_spills: u32,
    /// Static LDS for each work-group.
    pub lds_bytes: u64,
    /// What each launch must add to its dynamic shared memory, because of `dynamic-lds-threshold`.
    pub dynamic_lds_bytes: u64,
    /// The LDS arrays that it uses.
    pub lds_buffers: Vec<LdsBuffer>,
    /// Scratch for each work-item, without any dynamic stack.
    pub scratch_bytes: u64,
    /// Whether the launcher must supply a stack.
    pub dynamic_stack: bool,
    /// The size of its arguments, hidden ones included.
    pub kernarg_bytes: u64,
    /// 32 or 64.
    pub wave_size: u32,
    /// The largest work-group that it may be launched with.
    pub max_work_group_size: u32,
    /// Waves for each execution unit, in work-groups of that size. Zero for a chip that LLVM does
    /// not know.
    pub occupancy: u32,
    /// What keeps the occupancy from being higher.
    pub occupancy_limit: OccupancyLimit,
    /// The size of its machine code.
    pub code_bytes: u64,
    /// Its `flat_*` instructions. `None` before gfx8, whose code LLVM cannot disassemble.
    pub flat_accesses: Option<u64>,
    /// How many of its loop nests `version-loops` has put behind a test.
    #[serde(default)]
    pub versioned_loops: u32,
    /// Its scheduling strategy, as `schedule` spells it. `on-spill=retry` may have chosen it. `None`
    /// unless it was compiled from IR.
    #[serde(default)]
    pub schedule: Option<String>,
    /// What a launch passes, in order, and then the hidden arguments that the runtime fills in.
    #[serde(default)]
    pub arguments: Vec<Argument>,
}

impl Report {
    /// Reads any code object. It cannot tell of LDS arrays, promoted LDS or the functions that a
    /// kernel calls: [`CodeObject::report`](super::CodeObject::report) can.
    pub fn from_bytes(code_object: &[u8]) -> Result<Self> {
        Self::for_launch(code_object, 0)
    }

    /// The same, where the occupancy is that of a launch with so many bytes of dynamic LDS.
    pub fn for_launch(code_object: &[u8], dynamic_lds_bytes: u64) -> Result<Self> {
        let mut info = ModuleInfo::default();
        for kernel in Elf::parse(code_object)?.metadata()?.kernels {
            info.kernel_mut(&kernel.name).dynamic_lds_bytes = dynamic_lds_bytes;
        }
        let (names, guard) = (ArgumentNames::new(), Options::new().guard());
        without_fork(|| Self::new(code_object, None, &info, &names, guard))
    }

    /// The JSON that `report-dir` holds.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a report has only strings for keys") + "\n"
    }

    /// Reads what [`to_json`](Self::to_json) has written, in this release or an earlier one.
    pub fn from_json(text: &str) -> Result<Self> {
        Ok(serde_json::from_str(text).map_err(|error| format!("not a report: {error}"))?)
    }

    /// The disassembler takes LLVM's locks, so the caller keeps `fork` away.
    pub(super) fn new(
        bytes: &[u8],
        module: Option<&str>,
        info: &ModuleInfo,
        argument_names: &ArgumentNames,
        guard: Guard,
    ) -> Result<Self> {
        let elf = Elf::parse(bytes)?;
        let metadata = elf.metadata()?;
        let id = elf
            .target_id()
            .or(metadata.target_id().map(String::from))
            .unwrap_or_default();
        let chip = id.split(':').next().and_then(tables::chip);
        let wave_size = metadata.kernels.first().map_or(64, |it| it.wave_size);
        let reader = KernelReader {
            symbols: elf.all_symbols()?,
            disassembler: chip
                .as_ref()
                .and_then(|(name, facts)| Disassembler::new(name, facts, wave_size)),
            chip: chip.map(|(name, _)| name),
            argument_names,
            guard,
        };
        let unknown = KernelInfo::default();
        let read =
            |it: &KernelMetadata| reader.read(it, info.kernels.get(&it.name).unwrap_or(&unknown));
        Ok(Self {
            version: 1,
            module: module.map(String::from),
            chip: id,
            code_object_version: elf.code_object_version(),
            bytes: bytes.len() as u64,
            kernels: metadata.kernels.iter().map(read).collect(),
        })
    }
}

/// What the kernels of one code object are read with.
struct KernelReader<'a> {
    symbols: BTreeMap<String, Symbol<'a>>,
    /// `None` for one that LLVM does not know.
    chip: Option<String>,
    disassembler: Option<Disassembler>,
    argument_names: &'a ArgumentNames,
    guard: Guard,
}

impl KernelReader<'_> {
    fn contents(&self, symbol: &str) -> &[u8] {
        self.symbols.get(symbol).map_or(&[], |symbol| symbol.bytes)
    }

    fn count_flat_accesses(&self, code: &[&[u8]]) -> Option<u64> {
        let disassembler = self.disassembler.as_ref()?;
        let count = |function: &&[u8]| {
            let text = disassembler.text(function, self.guard)?;
            Some(text.matches("\tflat_").count() as u64)
        };
        code.iter().map(count).sum()
    }

    fn read(&self, kernel: &KernelMetadata, info: &KernelInfo) -> KernelReport {
        let functions = [&kernel.name].into_iter().chain(&info.callees);
        let code: Vec<_> = functions.map(|name| self.contents(name)).collect();
        let descriptor = self.contents(&kernel.symbol);
        let (occupancy, occupancy_limit) = match &self.chip {
            Some(chip) => occupancy::of(chip, kernel, descriptor, info.dynamic_lds_bytes),
            None => (0, OccupancyLimit::Chip),
        };
        KernelReport {
            name: kernel.name.clone(),
            vgprs: kernel.vgprs,
            agprs: kernel.agprs,
            sgprs: kernel.sgprs,
            vgpr_spills: kernel.vgpr_spills,
            sgpr_spills: kernel.sgpr_spills,
            lds_bytes: kernel.lds_bytes.into(),
            dynamic_lds_bytes: info.dynamic_lds_bytes,
            lds_buffers: info.lds_buffers.clone(),
            scratch_bytes: kernel.scratch_bytes.into(),
            dynamic_stack: kernel.has_dynamic_stack(descriptor),
            kernarg_bytes: kernel.kernarg_bytes.into(),
            wave_size: kernel.wave_size,
            max_work_group_size: kernel.max_work_group_size,
            occupancy,
            occupancy_limit,
            code_bytes: code.iter().map(|function| function.len() as u64).sum(),
            flat_accesses: self.count_flat_accesses(&code),
            versioned_loops: info.versioned_loops.unwrap_or(0),
            schedule: info.schedule.clone(),
            arguments: arguments::of(kernel, self.argument_names),
        }
    }
}
