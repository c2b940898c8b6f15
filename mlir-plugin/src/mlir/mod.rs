//! Safe handles on MLIR, over the C++ bridge. They need no melior, so that a plugin does not.
//!
//! A handle only reads. Each change to the IR goes through a [`Rewriter`].

mod bridge;
mod context;
mod copies;
mod diagnostic;
mod dialects;
mod document;
mod draft;
mod fingerprint;
mod gpu_module;
mod handles;
mod ir;
mod kernel;
mod launch;
mod module_copy;
mod object;
mod operation;
mod own_context;
mod pass;
mod plugin_info;
mod rewriter;
mod target;
mod translate;
mod version;

pub use bridge::{PassStatistics, TypeKind};
pub use copies::check_callers;
pub use diagnostic::Located;
pub use document::Document;
pub use draft::Draft;
pub use handles::{
    Attribute, Context, GpuModule, KernelTable, Location, ObjectAttribute, Op, Operation,
    Signature, TargetAttribute, Type, Value,
};
pub use ir::{AffineTerm, DYNAMIC, Editor, LDS, PRIVATE, Summary};
pub use kernel::{Kernel, SourceValue};
pub use launch::{Extent, Launch};
pub use module_copy::ModuleCopy;
pub use operation::OtherOperation;
pub use pass::{Pass, create_pass, register_pass};
pub use plugin_info::PluginInfo;
pub use rewriter::Rewriter;
pub use target::RocdlTarget;
pub use translate::{TranslateFailure, Translation};
