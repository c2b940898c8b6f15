//! Compiles LLVM IR to AMD GPU code objects (HSACO), in process. It needs no MLIR; the crate
//! `mlir-hsaco` adds that.
//!
//! ```
//! use mlir_hsaco_core::{Compiler, Options};
//!
//! let compiler = Compiler::new(Options::new().with_chip("gfx942"));
//! let ir = "define amdgpu_kernel void @fill(ptr %out) { store i32 7, ptr %out  ret void }";
//! let object = compiler.compile_llvm("example", ir.as_bytes())?;
//! assert_eq!(object.report()?.kernels[0].name, "fill");
//! # Ok::<(), mlir_hsaco_core::Error>(())
//! ```
//!
//! [`Hooks`] change or extend the steps of a compilation.

#![deny(unsafe_code)]
#![allow(clippy::mutable_key_type, reason = "IR handles hash by address alone")]

// Each folder imports only from those below it. `docs/architecture.md` says what each is for.

mod api;

mod pipeline;

mod cache;
mod hooks;

mod stages;

mod values;

mod explain;

mod checks;
mod libraries;
mod passes;
mod workarounds;

mod analysis;

mod config;

#[allow(unsafe_code)]
pub mod llvm;

#[allow(unsafe_code)]
mod host;

mod support;

pub use analysis::LdsBuffer;
pub use api::{Compiler, Installation};
pub use cache::{CacheStatistics, DiskCache, DiskUsage};
pub use config::{
    AtomicScope, FitLaunches, FpContract, NoRecurse, OnSpill, Options, Schedule, WavesPerEu,
};
pub use hooks::{DefaultHooks, Hooks, Job, keyed};
#[cfg(feature = "inkwell")]
pub use inkwell;
pub use llvm_sys;
pub use pipeline::Configuration;
pub use support::{Diagnostic, Error, Result, Severity};
pub use values::{
    Argument, CodeObject, Input, KernelReport, OccupancyLimit, Provenance, Report, bundle, unbundle,
};

/// What the crate `mlir-hsaco` needs beyond the public interface. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        checks::vectors::{MAX_VECTOR_ELEMENTS, vector_refusal},
        config::{OptionInfo, OptionKind, chips_and_products, stated_chip},
        host::{
            CORES, Failure, Guard, Interrupt, allowing_fork, caller_has_copy, catch_panic, enter,
            file_with, foreign_host_version, run_on_free_cores, wait_for_threads, without_fork,
        },
        libraries::LICENSES,
        llvm::producer::{version_advice, version_hint},
        passes::{dead_kernels::HAS_FOLDED_ARGUMENTS, work_group_size::FALLBACK_LIMIT},
        pipeline::WORKGROUP_BUFFER_PREFIX,
        support::{
            Digest, digest_of, file_stem, lock, reachable, try_reachable, without_repeats,
            write_whole,
        },
        values::{ArgumentNames, FrontEnd, SourceKey, decompress},
    };
    pub use code_object::bundle as bundle_bytes;
}
