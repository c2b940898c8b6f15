//! The kernels of a module, and the values that they take.

use super::{
    bridge::{self, Sink, collect},
    handles::{GpuModule, Location, Operation, Type},
    launch::Launch,
};

/// A function of any dialect that is marked as a kernel.
pub struct Kernel<'c> {
    pub name: String,
    pub location: Location<'c>,
    /// Whether it is an `llvm.func`.
    pub is_lowered: bool,
    pub arguments: Vec<SourceValue<'c>>,
}

/// What is known of a value after it is gone.
pub struct SourceValue<'c> {
    pub location: Location<'c>,
    pub ty: Type<'c>,
    /// Otherwise it is an argument of a block.
    pub is_result: bool,
    /// Its place among the results or the arguments.
    pub number: usize,
    /// The name of the operation that has the result or the block.
    pub owner: &'c str,
}

impl<'c> GpuModule<'c> {
    /// `None` if one is not UTF-8.
    pub fn kernel_names(self) -> Option<Vec<String>> {
        // SAFETY: this only reads, and no handle on an operation is kept.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListKernels(self, sink) };
        let names = collect(query, |kernel| kernel.name.to_string_lossy());
        let is_exact = |name: &String| !name.contains(char::REPLACEMENT_CHARACTER);
        names.iter().all(is_exact).then_some(names)
    }

    pub fn kernels(self) -> Vec<Kernel<'c>> {
        // SAFETY: this only reads, and no handle on an operation is kept.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListKernels(self, sink) };
        collect(query, |kernel| Kernel {
            name: kernel.name.to_string_lossy(),
            location: kernel.operation.location(),
            is_lowered: kernel.is_lowered,
            arguments: arguments_of(kernel.operation),
        })
    }
}

impl<'c> Launch<'c> {
    pub fn arguments(&self) -> Vec<SourceValue<'c>> {
        arguments_of(self.handle.operation())
    }
}

/// `operation` is a launch, or has a region.
fn arguments_of(operation: Operation) -> Vec<SourceValue> {
    // SAFETY: this only reads, and what it gives lives as long as the context.
    let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListKernelArguments(operation, sink) };
    collect(query, |value| SourceValue {
        location: value.location,
        ty: value.ty,
        is_result: value.is_result,
        number: value.number,
        owner: value.owner.clone().into_str(),
    })
}
