//! The LDS that a kernel has left to its launches to allocate.

use crate::mlir::{Operation, Rewriter};
use mlir_hsaco_core::CodeObject;

/// It tells how many bytes each kernel's launches must add to their dynamic LDS.
const ATTRIBUTE: &str = "hsaco.dynamic_lds_bytes";

/// The most that any of a module's objects needs.
pub fn bytes_needed(objects: &[CodeObject], kernel: &str) -> u32 {
    let needed_by = |object: &CodeObject| object.dynamic_lds_bytes(kernel) as u32;
    objects.iter().map(needed_by).max().unwrap_or(0)
}

/// Lists the kernels that need any, on the operation that holds their objects.
pub fn record(rewriter: &Rewriter, holder: Operation, objects: &[CodeObject]) {
    let mut entries = Vec::new();
    for kernel in objects[0].kernel_names() {
        let bytes = bytes_needed(objects, kernel);
        if bytes > 0 {
            entries.push((kernel, bytes));
        }
    }
    rewriter.set_integers(holder, ATTRIBUTE, &entries);
}
