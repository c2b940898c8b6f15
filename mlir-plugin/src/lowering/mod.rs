//! From the usual dialects to LLVM and ROCDL.
//!
//! `kernel.rs` and `host/` list the steps. Most are MLIR's own passes. Where those are wrong or
//! missing, a rule of `lanes/` or `rules/` replaces an operation with a snippet of MLIR text.

mod aliases;
mod chip;
mod explain;
mod host;
mod kernel;
mod lanes;
mod recipe;
mod rules;
mod run;
mod snippet;
mod steps;
mod uniformity;
mod unlowered;
mod vector_limit;

pub use host::{
    TOKEN, adapt_launches, edit_host, fills_directly, is_token, lower_host, outline_launches,
};
pub use kernel::lower;
pub use recipe::Recipe;
pub use run::Lowering;
pub use snippet::{Snippet, Val, list};
pub use unlowered::{check_lowered, is_lowered};
pub use vector_limit::check_vectors;
