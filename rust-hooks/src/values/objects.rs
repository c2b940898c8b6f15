//! What the back end and the linker make, which is also what the cache keeps.

use super::FinalIr;
use crate::{
    analysis::LdsBuffer,
    support::{Diagnostic, Error},
};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::{collections::BTreeMap, time::Duration};

/// One unit's object file.
#[derive(Serialize, Deserialize)]
pub struct Relocatable {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    pub info: ModuleInfo,
}

/// All of a module's object files, ready to be linked.
#[derive(Clone, Serialize, Deserialize)]
pub struct Linkable {
    pub files: Vec<ByteBuf>,
    pub info: ModuleInfo,
}

/// What the cache keeps of a module.
#[derive(Serialize, Deserialize)]
pub struct CachedObject {
    pub object: SharedObject,
    /// Its kernels, in the module's order. The key may have left their names out.
    pub kernels: Vec<String>,
    /// What it was linked from, if that can be given other names.
    pub linkable: Option<Linkable>,
}

/// A module's linked code object.
#[derive(Clone, Serialize, Deserialize)]
pub struct SharedObject {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    pub info: ModuleInfo,
}

/// What a compilation knows of its result that the bytes do not say.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ModuleInfo {
    pub kernels: BTreeMap<String, KernelInfo>,
    /// Whether its assembly may have read a file, which no cache key covers.
    pub reads_files: bool,
    pub warnings: Vec<Diagnostic>,
    pub compile_time: Duration,
    /// One for each unit, if the listings may be asked for.
    pub final_ir: Vec<FinalIr>,
}

#[derive(Clone, Default, Hash, Serialize, Deserialize)]
pub struct KernelInfo {
    pub callees: Vec<String>,
    pub max_work_group_size: u32,
    pub static_lds_bytes: u32,
    pub dynamic_lds_bytes: u64,
    pub lds_buffers: Vec<LdsBuffer>,
    /// What to say if it turns out to have a dynamic stack.
    pub stack_warning: Option<Diagnostic>,
    pub spill: Option<Spill>,
    /// The lines that spill most, with `debug-info`.
    pub spill_notes: Vec<Diagnostic>,
    /// What it may have in place of the default work-group limit, if it spills with that.
    pub fallback: Option<Fallback>,
    pub reads_dynamic_lds_size: bool,
    /// How many nests got a test, if `version-loops` changed it at all.
    pub versioned_loops: Option<u32>,
    /// Its scheduling strategy, if it was compiled from IR.
    pub schedule: Option<String>,
}

#[derive(Clone, Copy, Hash, Serialize, Deserialize)]
pub struct Fallback {
    pub limit: u32,
    /// Whether the kernel states its own waves for each execution unit, which then stay.
    pub states_waves: bool,
}

/// Registers that went to scratch.
#[derive(Clone, Copy, Hash, Serialize, Deserialize)]
pub struct Spill {
    pub vgprs: u32,
    pub scratch_bytes: u32,
}

impl ModuleInfo {
    /// The warnings, and those that may yet be given.
    pub fn diagnostics_mut(&mut self) -> impl Iterator<Item = &mut Diagnostic> {
        let kernels = self.kernels.values_mut();
        let pending = kernels.filter_map(|kernel| kernel.stack_warning.as_mut());
        self.warnings.iter_mut().chain(pending)
    }

    pub fn kernel_mut(&mut self, name: &str) -> &mut KernelInfo {
        self.kernels.entry(name.into()).or_default()
    }

    pub fn dynamic_lds_bytes(&self, kernel: &str) -> u64 {
        self.kernels
            .get(kernel)
            .map_or(0, |it| it.dynamic_lds_bytes)
    }

    /// Adds what is known of another unit of the same module.
    pub fn append(&mut self, unit: Self) {
        self.kernels.extend(unit.kernels);
        self.reads_files |= unit.reads_files;
        self.warnings.extend(unit.warnings);
        self.compile_time += unit.compile_time;
        self.final_ir.extend(unit.final_ir);
    }
}

impl From<code_object::Error> for Error {
    fn from(error: code_object::Error) -> Self {
        Self::new(error.to_string())
    }
}
