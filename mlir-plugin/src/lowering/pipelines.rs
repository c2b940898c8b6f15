//! The stock passes that outline and lower kernels.

use super::unlowered::check_left_over;
use crate::mlir::{GpuModule, Located, Rewriter};
use mlir_hsaco_core::{Configuration, internal::Guard};

/// Gives each `gpu.launch` region a `gpu.module`.
pub fn outline_launches(rewriter: &mut Rewriter, guard: Guard) -> Result<(), Vec<Located<'_>>> {
    let operations = rewriter.root().other_operations();
    if operations.iter().all(|other| other.name != "gpu.launch") {
        return Ok(());
    }
    rewriter.run_on_root(
        "gpu-launch-sink-index-computations,gpu-kernel-outlining",
        guard,
    )
}

/// Lowers a module in place, for the configuration's chip.
pub fn lower<'c>(
    rewriter: &'c Rewriter,
    module: GpuModule<'c>,
    configuration: &Configuration,
    guard: Guard,
) -> Result<(), Vec<Located<'c>>> {
    rewriter.run_on_module(module, &pipeline(configuration), guard)?;
    check_left_over(module)
}

fn pipeline(configuration: &Configuration) -> String {
    let chipset = configuration.chipset();
    let passes = [
        "convert-linalg-to-loops",
        "convert-complex-to-standard",
        "math-extend-to-supported-types{extra-types=f16}",
        "memref-expand",
        "convert-vector-to-scf{full-unroll}",
        "expand-strided-metadata",
        "lower-affine",
        &format!("convert-arith-to-amdgpu{{chipset={chipset}}}"),
        "arith-expand{include-f4e2m1 include-f8e8m0}",
        "convert-scf-to-cf",
        "convert-vector-to-llvm",
        &format!("convert-gpu-to-rocdl{{chipset={chipset} runtime=HIP}}"),
        "reconcile-unrealized-casts",
    ];
    passes.join(",")
}
