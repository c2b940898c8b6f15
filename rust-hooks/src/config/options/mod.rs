//! The options. Each is declared once, here: the pass option, the driver's flag, the typed
//! accessors and the cache key all follow from its row.

mod declare;
mod values;

pub use declare::{OptionInfo, OptionKind};
pub use values::{AtomicScope, FitLaunches, FpContract, NoRecurse, OnSpill, Schedule, WavesPerEu};

use super::target::MAX_WORK_GROUP_SIZE;
use crate::{
    host::Guard,
    llvm::tables::TRIPLE,
    support::{Error, Result},
};
use std::{path::PathBuf, time::Duration};

// A `compile` option reaches the compilation and its cache key, and a `lower` one the lowering of
// kernels and its key. An `outer` one reaches none of these: it acts around them, or is first
// resolved to something that is in a key.
declare::options! {
    with_defaults {
        /// The target triple. Only AMD's HSA triple is supported.
        outer "triple" triple with_triple: String = |_| TRIPLE.into();
        /// The optimisation level, 0 to 3.
        compile "opt-level" opt_level with_opt_level: i32 = |_| 2;
        /// Skip the optimiser, for IR that its producer has optimised.
        compile "back-end-only" back_end_only with_back_end_only: bool = |_| false;
        /// The name of the attribute that gets the code object.
        outer "gpu-binary-annotation" gpu_binary_annotation with_gpu_binary_annotation: String = |_| "gpu.binary".into();
        /// Pack all chips' code objects into one clang offload bundle.
        outer "bundle" bundle with_bundle: bool = |_| false;
        /// When lowering, pass each memref argument as one pointer. Its shape and layout must be static.
        lower "bare-pointers" bare_pointers with_bare_pointers: bool = |_| false;
        /// Which kernels gpu-lower-to-hsaco fits to their launches: outlined, all or none.
        outer "fit-launches" fit_launches with_fit_launches: FitLaunches = |_| FitLaunches::Outlined;
        /// When lowering, test each index at run time. One that is out of bounds is printed, and traps.
        lower "check-bounds" check_bounds with_check_bounds: bool = |_| false;
        /// When lowering, make a cf.assert that fails print its text before it traps.
        lower "assert-messages" assert_messages with_assert_messages: bool = |_| false;
        /// When lowering, who takes part in memref's atomics: system, agent or workgroup. Can change results.
        lower "atomic-scope" atomic_scope with_atomic_scope: AtomicScope = |_| AtomicScope::System;
        /// When lowering, let memref's atomics order no other accesses. Can change results.
        lower "relaxed-atomics" relaxed_atomics with_relaxed_atomics: bool = |_| false;
        /// Add line tables for the MLIR source, and name the lines that spill.
        compile "debug-info" debug_info with_debug_info: bool = |_| false;
        /// More bitcode files to take functions and variables from.
        outer "link-bitcode" link_bitcode with_link_bitcode: Vec<PathBuf> = |_| Vec::new();
        /// Treat pointers as global unless they can come from LDS or scratch. Can change results.
        compile "assume-global-pointers" assume_global_pointers with_assume_global_pointers: bool = |_| false;
        /// How functions are found not to recurse: none, infer, entry or force.
        compile "norecurse" norecurse with_norecurse: NoRecurse = |_| NoRecurse::Infer;
        /// Run loop strength reduction, split constant offsets from GEPs and CSE, after the pipeline.
        compile "address-passes" address_passes with_address_passes: bool = |_| false;
        /// Preload leading kernel arguments into SGPRs, on chips that can.
        compile "kernarg-preload" kernarg_preload with_kernarg_preload: bool = |_| true;
        /// The largest work-group, for kernels that state none. If not given, one from MLIR that would spill gets 256.
        compile "max-work-group-size" max_work_group_size with_max_work_group_size: u32 = |_| MAX_WORK_GROUP_SIZE;
        /// LLVM string attributes, each KEY=VALUE, for kernels that do not state them. Can change results.
        compile "function-attributes" function_attributes with_function_attributes: Vec<String> = |_| Vec::new();
        /// LLVM's own command-line options, such as -enable-post-misched=false. Can change results.
        compile "llvm-options" llvm_options with_llvm_options: Vec<String> = |_| Vec::new();
        /// Turn on daz, unsafe-math, finite-only, no-signed-zeros and fp-contract=fast, and turn off correct-sqrt. Changes results.
        compile "fast-math" fast_math with_fast_math: bool = |_| false;
        /// Flush f32 denormals to zero. Changes results.
        compile "daz" daz with_daz: bool = Options::fast_math;
        /// Allow reassociation, reciprocals and approximate functions. Changes results.
        compile "unsafe-math" unsafe_math with_unsafe_math: bool = Options::fast_math;
        /// Assume that there are no NaNs or infinities. Can change results.
        compile "finite-only" finite_only with_finite_only: bool = Options::fast_math;
        /// Ignore the sign of zero. Changes results.
        compile "no-signed-zeros" no_signed_zeros with_no_signed_zeros: bool = Options::fast_math;
        /// Round f32 square roots correctly. Turning it off changes results.
        compile "correct-sqrt" correct_sqrt with_correct_sqrt: bool = |all| !all.fast_math();
        /// When to fuse a multiplication and an addition: off, on (where the IR allows it) or fast.
        compile "fp-contract" fp_contract with_fp_contract: FpContract = |all| if all.fast_math() { FpContract::Fast } else { FpContract::On };
        /// Run in the hardware's IEEE mode, with DX10 clamping. Turning it off can change NaN results.
        compile "ieee-mode" ieee_mode with_ieee_mode: bool = |_| true;
        /// Use hardware float atomics, which may flush denormals and fail on fine-grained memory.
        compile "unsafe-fp-atomics" unsafe_fp_atomics with_unsafe_fp_atomics: bool = |_| false;
        /// What to do when a kernel spills to scratch above level 0: ignore, warn, error, or retry with other schedules.
        outer "on-spill" on_spill with_on_spill: OnSpill = |_| OnSpill::Warn;
        /// Survive crashes inside LLVM. Turn it off in hosts that allow no signal handlers.
        outer "catch-crashes" catch_crashes with_catch_crashes: bool = |_| true;
        /// Reuse the results of equal compilations, in memory and on disk.
        outer "cache" cache with_cache: bool = |_| true;
        /// The most bytes that the disk cache may hold. K, M and G may follow the number.
        outer "cache-size" cache_size with_cache_size: u64 = |_| 1 << 30;
    }
    optional {
        /// A processor (gfx942), a generic one (gfx11-generic) or a target id (gfx90a:xnack+), or a list of them. Detected if not given.
        outer "chip" chip with_chip: String;
        /// LLVM features, such as +wavefrontsize64.
        outer "features" features with_features: String;
        /// Where the device libraries are: a ROCm root, a conda prefix or a folder of bitcode. Searched for if not given.
        outer "rocm-path" rocm_path with_rocm_path: PathBuf;
        /// The code object version: 4, 5 or 6. If not given, 5, or 6 for a generic chip.
        outer "code-object-version" code_object_version with_code_object_version: u32;
        /// When lowering, the bits of a kernel's index: 32 or 64. If not given, the module's data layout decides, or 64.
        lower "index-bitwidth" index_bitwidth with_index_bitwidth: u32;
        /// LLVM pipeline text to run before the default pipeline.
        compile "llvm-pre-passes" llvm_pre_passes with_llvm_pre_passes: String;
        /// LLVM pipeline text to run in place of the default pipeline.
        compile "llvm-pipeline" llvm_pipeline with_llvm_pipeline: String;
        /// LLVM pipeline text to run after the default pipeline.
        compile "llvm-post-passes" llvm_post_passes with_llvm_post_passes: String;
        /// Keep loops' accumulators in registers, behind a test that their buffers do not overlap. On from level 2 if not given.
        compile "version-loops" version_loops with_version_loops: bool;
        /// The back end's scheduling strategy, for kernels that state none: max-occupancy, max-ilp, max-memory-clause, iterative-ilp, iterative-minreg or iterative-maxocc.
        compile "schedule" schedule with_schedule: Schedule;
        /// Waves for each execution unit, for kernels that state none: MIN, MIN,MAX or auto.
        compile "waves-per-eu" waves_per_eu with_waves_per_eu: WavesPerEu;
        /// Whether every work-group of a launch is full, for kernels that do not say.
        compile "uniform-work-group-size" uniform_work_group_size with_uniform_work_group_size: bool;
        /// Make LDS arrays above this many bytes dynamic. Each launch must then add their bytes.
        compile "dynamic-lds-threshold" dynamic_lds_threshold with_dynamic_lds_threshold: u64;
        /// Workarounds for LLVM's faults to leave out, separated by commas, or all. Can give wrong code.
        outer "skip-workarounds" skip_workarounds with_skip_workarounds: String;
        /// Compile and cache each kernel by itself. If not given, kernels compile in parallel and the module is cached whole; false keeps it in one piece.
        compile "split-kernels" split_kernels with_split_kernels: bool;
        /// Fail a compilation that takes longer than this many seconds.
        outer "timeout" timeout with_timeout: Duration;
        /// A folder for each kernel's resources, as JSON.
        outer "report-dir" report_dir with_report_dir: PathBuf;
        /// A folder for each stage's IR, the ISA and a replay command. Bypasses the cache.
        outer "dump-dir" dump_dir with_dump_dir: PathBuf;
        /// The disk cache's folder. MLIR_HSACO_CACHE_DIR if not given.
        outer "cache-dir" cache_dir with_cache_dir: PathBuf;
    }
}

pub fn check_level(level: i32) -> Result<u8> {
    match level {
        0..=3 => Ok(level as u8),
        _ => Err(Error::new(format!(
            "Invalid HSA optimization level {level}"
        ))),
    }
}

impl Options {
    /// Refuses values that are wrong for every chip.
    pub(crate) fn validate(&self) -> Result<()> {
        check_level(self.opt_level())?;
        if let Some(bits) = self.index_bitwidth()
            && ![32, 64].contains(&bits)
        {
            return Err(format!("index-bitwidth is {bits}, but must be 32 or 64").into());
        }
        if let Some(version) = self.code_object_version()
            && !(4..=6).contains(&version)
        {
            return Err(format!("code-object-version is {version}, but must be 4, 5 or 6").into());
        }
        let (size, limit) = (self.max_work_group_size(), MAX_WORK_GROUP_SIZE);
        if !(1..=limit).contains(&size) {
            return Err(format!("max-work-group-size is {size}, but must be 1 to {limit}").into());
        }
        if self.back_end_only() && self.llvm_pipeline().is_some() {
            return Err(
                "back-end-only skips the pipeline that llvm-pipeline names. Set one".into(),
            );
        }
        if self.gpu_binary_annotation().is_empty() {
            return Err("gpu-binary-annotation must name an attribute".into());
        }
        self.waves_per_eu().map_or(Ok(()), WavesPerEu::validate)
    }

    #[doc(hidden)]
    pub fn guard(&self) -> Guard {
        Guard {
            catch_crashes: self.catch_crashes(),
        }
    }

    pub(crate) fn skipped_workarounds(&self) -> Vec<String> {
        let list = self.skip_workarounds().unwrap_or_default();
        list.split_terminator(',').map(String::from).collect()
    }

    /// Whether pipeline text is given, whose passes we know nothing of.
    pub(crate) fn has_users_passes(&self) -> bool {
        self.llvm_pre_passes.is_some()
            || self.llvm_pipeline.is_some()
            || self.llvm_post_passes.is_some()
    }

    pub(crate) fn is_set(&self, name: &str) -> bool {
        self.entries().iter().any(|(other, _)| *other == name)
    }

    /// The optimisation level of options that are valid.
    pub(crate) fn level(&self) -> u8 {
        self.opt_level().clamp(0, 3) as u8
    }
}

#[cfg(test)]
pub mod tests;
