//! Parallel loops that were meant for the device, and stay on the host.

use crate::mlir::{Located, Op, Rewriter};
use mlir_hsaco_core::{Diagnostic, Options};

const ADVICE: &str = "Run gpu-map-parallel-loops and convert-parallel-loops-to-gpu first. They skip a \
    tiled loop whose last tile is short, unless the tiling has no-min-max-bounds";

/// For a program that has no kernel, or a loop that has a mapping to the device.
pub fn find_unmapped_loop<'c>(
    rewriter: &'c mut Rewriter,
    options: &Options,
) -> Option<Located<'c>> {
    let editor = rewriter.edit_root(options.guard());
    let functions = editor
        .root()
        .body()
        .into_iter()
        .filter(|it| it.is_function());
    let operations: Vec<_> = functions.flat_map(Op::nested).collect();
    let has_kernel = !editor.operation().gpu_modules().is_empty()
        || operations.iter().any(|it| it.name() == "gpu.launch_func");
    let is_parallel =
        |op: Op| matches!(op.name(), "scf.parallel" | "scf.forall" | "affine.parallel");
    let mut unmapped = *operations
        .iter()
        .find(|&&it| is_parallel(it) && (!has_kernel || it.has_attribute("mapping")))?;
    while let Some(outer) = unmapped.parent().filter(|&it| is_parallel(it)) {
        unmapped = outer;
    }
    let consequence = if has_kernel {
        ""
    } else {
        ", and the program has no kernel"
    };
    let message = format!("this parallel loop runs on the host{consequence}. {ADVICE}");
    Some(
        editor
            .summarize(unmapped)
            .location
            .diagnose(Diagnostic::warning(message)),
    )
}
