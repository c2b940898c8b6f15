//! Questions about operations of any kind.

use super::{
    bridge::{self, Sink, Text, TypeUse, collect},
    handles::{Context, GpuModule, Location, Operation},
};
use mlir_hsaco_core::Options;

/// A kind of operation that is in neither the LLVM nor the ROCDL dialect.
pub struct OtherOperation<'c> {
    pub name: String,
    pub first_use: Location<'c>,
    /// Whether its dialect has a translation to LLVM IR.
    pub has_translation: bool,
}

impl OtherOperation<'_> {
    pub fn dialect(&self) -> &str {
        self.name.split('.').next().unwrap_or_default()
    }
}

impl<'c> Operation<'c> {
    pub fn context(self) -> Context<'c> {
        // SAFETY: the operation is alive, and its context outlives it.
        unsafe { bridge::mlirHsacoContextOf(self) }
    }

    pub fn location(self) -> Location<'c> {
        // SAFETY: the operation is alive, and its location lives as long as the context.
        unsafe { bridge::mlirHsacoLocationOf(self) }
    }

    /// Whether `other` is this operation, or is under it.
    pub(super) fn contains(self, other: Operation) -> bool {
        // SAFETY: this follows the parents of `other`, which are alive since it is.
        unsafe { bridge::mlirHsacoIsAncestor(self, other) }
    }

    /// Those at or under it, in order.
    pub fn gpu_modules(self) -> Vec<GpuModule<'c>> {
        // SAFETY: the walk only reads. It does not enter a `gpu.module`, so what it finds lives as
        // long as this handle.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListGpuModules(self, sink) };
        collect(query, |&module| module)
    }

    /// Those under it, in the order of their first uses.
    pub fn other_operations(self) -> Vec<OtherOperation<'c>> {
        // SAFETY: the walk only reads, and gives locations, which outlive their operations.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListOtherOperations(self, sink) };
        collect(query, |other| OtherOperation {
            name: other.name.to_string_lossy(),
            first_use: other.first_use,
            has_translation: other.has_translation,
        })
    }

    /// The vector types of the values under it, each with its first use.
    pub fn vector_types(self) -> Vec<TypeUse<'c>> {
        // SAFETY: the walk only reads, and gives what lives as long as the context.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListVectorTypes(self, sink) };
        collect(query, |&found| found)
    }

    /// The unknown location, and then those of the operations and block arguments at or under it.
    pub fn locations(self) -> Vec<Location<'c>> {
        // SAFETY: the walk only reads, and gives what lives as long as the context.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListLocations(self, sink) };
        collect(query, |&location| location)
    }

    /// The width of a kernel's `index` here: that of the options, or else of the data layout.
    pub fn index_bits(self, options: &Options) -> u32 {
        // SAFETY: this reads the attributes of the operation and its parents, which are alive.
        let of_layout = || unsafe { bridge::mlirHsacoIndexBitsAt(self) };
        options.index_bitwidth().unwrap_or_else(of_layout)
    }

    pub fn to_text(self) -> String {
        // SAFETY: printing only reads, and falls back on the generic form for IR that is not valid.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoPrint(self, sink) };
        collect(query, Text::to_string_lossy).remove(0)
    }
}
