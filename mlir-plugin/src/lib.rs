//! Compiles MLIR `gpu.module`s to AMD GPU code objects (HSACO), in process.
//!
//! | To | Use |
//! | --- | --- |
//! | Add a pass to a melior `PassManager` | `gpu_lower_to_hsaco`, `gpu_to_hsaco` or `gpu_to_hsaco_binary`, with the feature `melior` |
//! | Compile a melior operation | `compile_operation`, with that feature |
//! | Compile MLIR text or bytecode | [`compile_mlir`] |
//! | Compile LLVM IR | [`Compiler::compile_llvm`] |
//! | Assemble ISA text | [`Compiler::compile_isa`] |
//! | Change a step of the compilation | [`Hooks`] |
//! | Make an `mlir-opt` plugin of your hooks | [`plugin!`] |
//!
//! ```
//! use mlir_hsaco::{Compiler, Options, compile_mlir};
//!
//! let source = "gpu.module @kernels { gpu.func @idle() kernel { gpu.return } }";
//! let compiler = Compiler::new(Options::new().with_chip("gfx942"));
//! let objects = compile_mlir(&compiler, "example.mlir", source.as_bytes())?;
//! assert_eq!(objects[0].report()?.kernels[0].name, "idle");
//! # Ok::<(), mlir_hsaco::Error>(())
//! ```

// Each module imports only from those below it.

mod api;
#[cfg(feature = "driver")]
mod command;

mod document;
mod passes;

mod driver;

mod embed;
mod fitting;
mod mistakes;

mod compile;

mod lowering;

mod analysis;

mod mlir;

#[cfg(feature = "melior")]
pub use api::melior::{compile_operation, gpu_lower_to_hsaco, gpu_to_hsaco, gpu_to_hsaco_binary};
pub use api::{compile::compile_mlir, passes::register_passes};
pub use mlir_hsaco_core::*;

/// What the driver, the C API, the Python package and [`plugin!`] need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "driver")]
    pub use crate::command::{resource_table, run_command};
    pub use crate::{
        api::{
            compile::compile_raw,
            passes::{create_raw_pass, register_passes_of},
        },
        document::{Language, Request},
        mlir::{PluginInfo, check_callers},
        passes::PassKind,
    };
    pub use mlir_hsaco_core::internal::*;
}
