//! Our passes over LLVM IR, one a file. The stages `prepare`, `optimize` and `legalize` have the
//! order that they run in.

pub mod alloca_space;
pub mod argument_copies;
pub mod c_wrappers;
pub mod convergence;
pub mod data_layout;
pub mod dead_kernels;
pub mod dynamic_arrays;
pub mod dynamic_lds;
pub mod early_allocas;
pub mod early_inlining;
pub mod float_flags;
pub mod float_modes;
pub mod function_attributes;
pub mod function_target;
pub mod global_pointers;
pub mod hidden_arguments;
pub mod invariant_loads;
pub mod kernarg_preload;
pub mod kernel_arguments;
pub mod kernel_linkage;
pub mod library_math;
pub mod loop_allocas;
pub mod newer_forms;
pub mod norecurse;
pub mod schedule;
pub mod strength_reduction;
pub mod unroll_loads;
pub mod version_loops;
pub mod waves_per_eu;
pub mod work_group_size;
