//! Safe handles on LLVM IR, for hooks to walk and change a module.
//!
//! Handles borrow their [`Module`], so none outlives a pipeline run. A method that is given what
//! LLVM cannot take panics, which fails that compilation alone. What the handles lack is in reach
//! through `as_raw` and [`llvm_sys`].
//!
//! ```
//! # use mlir_hsaco_core::{Job, Result};
//! fn count_then_optimize(job: &mut Job) -> Result<()> {
//!     let kernel = job.module().kernels().next().unwrap();
//!     println!("{} instructions", kernel.instructions().count());
//!     job.run_default_pipeline()
//! }
//! ```
//!
//! A pipeline may free any value, so the other order does not compile:
//!
//! ```compile_fail,E0502
//! # use mlir_hsaco_core::{Job, Result};
//! fn optimize_then_count(job: &mut Job) -> Result<()> {
//!     let kernel = job.module().kernels().next().unwrap();
//!     job.run_default_pipeline()?;
//!     println!("{} instructions", kernel.instructions().count());
//!     Ok(())
//! }
//! ```

// The safety comments of this folder rest on two rules.
//
// A handle is *live* while it borrows its module. Whatever frees a value takes `&mut Module`:
// erasing only detaches, and `Module::sweep` frees later.
//
// A handle's Rust type is its LLVM class. Only a test of the class, or a function of LLVM's that
// returns that class, makes a narrower handle than `Value`.

mod access;
mod assembler;
mod atomics;
mod attributes;
mod back_end;
mod bridge;
mod builder;
mod call;
mod control_flow;
mod disassembler;
mod expression;
mod facts;
mod floats;
mod function;
mod global;
#[cfg(feature = "inkwell")]
mod inkwell_copy;
mod instruction;
mod layout;
mod library;
#[cfg(doctest)]
mod lifetime_tests;
mod loops;
mod machine;
mod metadata;
mod module;
mod parts;
pub(crate) mod producer;
mod retype;
mod serialize;
mod source_lines;
pub(crate) mod tables;
pub(crate) mod text;
mod transform;
mod types;
mod usable;
mod value;
pub(crate) mod version;

pub use builder::{BinaryOp, Builder};
pub use function::{Block, Function};
pub use global::{Global, Variable};
pub use instruction::Instruction;
pub use module::Module;
pub use types::Type;
pub use value::Value;

#[doc(hidden)]
pub use crate::host::{Failure, Guard};

pub(crate) use assembler::assemble;
pub(crate) use atomics::Ordering;
pub(crate) use attributes::{Position, is_builtin_attribute};
pub(crate) use back_end::{BackEndChanges, Detour, Output, Veto};
pub(crate) use bridge::Format;
pub(crate) use control_flow::Predicate;
pub(crate) use disassembler::Disassembler;
pub(crate) use expression::{Expression, ExpressionKind};
pub(crate) use facts::{BitFacts, Facts};
pub(crate) use floats::FloatPredicate;
pub(crate) use instruction::FastMath;
pub(crate) use layout::DataLayout;
pub(crate) use library::Library;
pub(crate) use llvm_sys::LLVMOpcode as Op;
pub(crate) use loops::{Loop, Loops};
pub(crate) use machine::Machine;

/// AMDGPU's address spaces.
pub mod address_space {
    /// Any of global, LDS and scratch memory, told apart at run time.
    pub const FLAT: u32 = 0;
    /// Device memory.
    pub const GLOBAL: u32 = 1;
    /// Memory that a work-group shares.
    pub const LDS: u32 = 3;
    /// Device memory that does not change during a launch, and kernel arguments.
    pub const CONSTANT: u32 = 4;
    /// A work-item's stack.
    pub const SCRATCH: u32 = 5;

    pub(crate) const CONSTANT_32BIT: u32 = 6;
    pub(crate) const BUFFER_FAT_POINTER: u32 = 7;
    pub(crate) const BUFFER_RESOURCE: u32 = 8;
    pub(crate) const BUFFER_STRIDED_POINTER: u32 = 9;

    pub(crate) fn is_constant(space: u32) -> bool {
        matches!(space, CONSTANT | CONSTANT_32BIT)
    }

    /// Whether the space is a view of device memory. LLVM takes unknown spaces to be.
    pub(crate) fn is_device_memory(space: u32) -> bool {
        space == GLOBAL || is_constant(space) || space > BUFFER_STRIDED_POINTER
    }
}

/// One of LLVM's linked lists as it is now, so that a loop over it may change it.
///
/// # Safety
/// `first` is null or live, and `next` takes its class.
unsafe fn list<T>(first: *mut T, next: unsafe extern "C" fn(*mut T) -> *mut T) -> Vec<*mut T> {
    let (mut items, mut item) = (Vec::new(), first);
    while !item.is_null() {
        items.push(item);
        // SAFETY: the caller's promise, and `next` returns null or a live item of the same class.
        item = unsafe { next(item) };
    }
    items
}
