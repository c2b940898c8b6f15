//! Operations that translation would drop or choke on, and what to do about them.

use crate::mlir::{GpuModule, Located, OtherOperation};
use std::collections::HashSet;

const OTHER_VENDORS: [&str; 5] = ["nvvm", "nvgpu", "xevm", "xegpu", "spirv"];
/// These have translations for a host's operations only.
const TRANSLATED_FOR_HOSTS: [&str; 2] = ["gpu", "builtin"];

pub fn is_lowered(module: GpuModule) -> bool {
    unlowered_operations(module).is_empty()
}

/// Whether translating a `gpu.module` can take an operation of this dialect.
pub fn can_translate(dialect: &str, has_translation: bool) -> bool {
    has_translation && !OTHER_VENDORS.contains(&dialect) && !TRANSLATED_FOR_HOSTS.contains(&dialect)
}

/// For a module that its author was to lower.
pub fn check_lowered(module: GpuModule) -> Result<(), Vec<Located>> {
    let mut errors = Vec::new();
    for operation in unlowered_operations(module) {
        let (name, dialect) = (&operation.name, operation.dialect());
        let message = if OTHER_VENDORS.contains(&dialect) {
            format!(
                "'{name}' is for another vendor's GPUs. Lower the module with convert-gpu-to-rocdl"
            )
        } else {
            let advice = name_the_pass(dialect);
            format!("'{name}' has not been lowered to the LLVM and ROCDL dialects. {advice}")
        };
        errors.push(operation.first_use.error(message));
    }
    if errors.is_empty() {
        Ok(())
    } else {
        Err(errors)
    }
}

/// The first of each dialect, without those that are only the effect of another.
fn unlowered_operations(module: GpuModule) -> Vec<OtherOperation> {
    let mut operations = module.operation().other_operations();
    operations.retain(|operation| !can_translate(operation.dialect(), operation.has_translation));
    // Casts are what any partial lowering leaves, so they are the cause only when alone.
    narrow_to(&mut operations, |operation| {
        operation.dialect() != "builtin"
    });
    // Nothing inside a `gpu.func` can be expected to be lowered.
    narrow_to(&mut operations, |operation| operation.name == "gpu.func");
    let mut dialects = HashSet::new();
    operations.retain(|operation| dialects.insert(operation.dialect().to_owned()));
    operations
}

/// Keeps only the causes, if there are any.
fn narrow_to(operations: &mut Vec<OtherOperation>, is_cause: fn(&OtherOperation) -> bool) {
    if operations.iter().any(is_cause) {
        operations.retain(is_cause);
    }
}

fn name_the_pass(dialect: &str) -> String {
    let pass = match dialect {
        "gpu" | "math" => "convert-gpu-to-rocdl",
        "amdgpu" => "convert-amdgpu-to-rocdl",
        "scf" => "convert-scf-to-cf",
        "affine" => "lower-affine",
        "linalg" => "convert-linalg-to-loops",
        "memref" => "finalize-memref-to-llvm",
        "tensor" | "bufferization" => "one-shot-bufferize",
        "builtin" => "reconcile-unrealized-casts",
        "arith" | "cf" | "complex" | "func" | "index" | "ub" | "vector" => {
            &format!("convert-{dialect}-to-llvm or convert-gpu-to-rocdl")
        }
        _ => "the pass that lowers its dialect to LLVM",
    };
    format!("Run {pass} first")
}
