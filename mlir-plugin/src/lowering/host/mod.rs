//! The lowering of a program's host code.

mod arguments;
mod buffers;
mod streams;
mod tokens;
mod variables;

pub use buffers::fills_directly;
pub use tokens::{TOKEN, is_token};

use super::{
    explain::HOST,
    run::{Errors, Lowering},
    snippet::Outcome,
    steps,
};
use crate::mlir::{Editor, GpuModule, Op, Rewriter};
use mlir_hsaco_core::{Options, internal::Guard};

/// What `gpu-to-llvm` gives an `index`.
const INDEX_BITS: u32 = 64;

/// For changes to the whole program, whose snippets are host code.
pub fn edit_host<'c>(rewriter: &'c mut Rewriter, options: &Options) -> Lowering<'c> {
    Lowering::for_edits(rewriter.edit_root(options.guard()), HOST, INDEX_BITS)
}

/// Gives each `gpu.launch` region a `gpu.module`.
pub fn outline_launches(rewriter: &mut Rewriter, guard: Guard) -> Errors<'_> {
    let operations = rewriter.root().other_operations();
    if operations.iter().all(|other| other.name != "gpu.launch") {
        return Vec::new();
    }
    let mut lowering = Lowering::new(rewriter.edit_root(guard), HOST, INDEX_BITS);
    let earlier_modules = variables::modules(lowering.editor());
    let outline = || {
        lowering.pass("gpu-launch-sink-index-computations", "")?;
        lowering.pass("gpu-kernel-outlining", "")?;
        forget_empty_grids(lowering.editor());
        let errors = variables::check(lowering.editor(), &earlier_modules);
        lowering.finish(|_| true).map(|()| errors)
    };
    outline().unwrap_or_else(|errors| errors)
}

/// Outlining states a constant grid even if it is empty, which MLIR 23's verifier then refuses.
fn forget_empty_grids(editor: &Editor) {
    let modules = editor
        .root()
        .body()
        .into_iter()
        .filter(|it| it.name() == "gpu.module");
    for function in modules.flat_map(Op::body) {
        if function.integers("known_grid_size").contains(&0) {
            editor.remove_attribute(function, "known_grid_size");
        }
    }
}

/// Makes launches pass what their kernels will take. This needs the `gpu.module`s, and the program
/// is not valid from then until they are `gpu.binary`s.
pub fn adapt_launches<'c>(rewriter: &'c mut Rewriter, options: &Options) -> Errors<'c> {
    let is_like_host = |it: GpuModule| it.operation().index_bits(options) == INDEX_BITS;
    if rewriter.root().gpu_modules().into_iter().all(is_like_host) {
        return Vec::new();
    }
    let outcome = edit_host(rewriter, options).rewrite(|s| arguments::rewrite(s, options));
    outcome.err().unwrap_or_default()
}

/// Lowers all that is outside the kernels, to what `mlir-translate` and `mlir-runner` take.
pub fn lower_host<'c>(rewriter: &'c mut Rewriter, options: &Options) -> Errors<'c> {
    let editor = rewriter.edit_root(options.guard());
    run_steps(Lowering::new(editor, HOST, INDEX_BITS), options)
        .err()
        .unwrap_or_default()
}

fn run_steps<'c>(mut lowering: Lowering<'c>, options: &Options) -> Result<(), Errors<'c>> {
    // Outlining copies the functions that a kernel calls, and the host may not be able to run them.
    if lowering.any(|op| op.name() == "func.func" && op.is_private()) {
        lowering.pass("symbol-dce", "")?;
    }
    lowering.check_vectors()?;
    lowering.rewrite(buffers::rewrite)?;
    lowering.rewrite(|s| {
        if is_in_gpu_module(s.op) {
            Outcome::Keep
        } else {
            buffers::check_spaces(s)
        }
    })?;
    lowering.rewrite(streams::rewrite)?;
    lowering.rewrite(tokens::open_scope)?;
    steps::expand_loops(&mut lowering)?;
    if lowering.has(&["memref.realloc"]) {
        lowering.pass("expand-realloc", "")?;
    }
    steps::expand_operations(&mut lowering, false)?;
    if lowering.has(&["arith.scaling_"]) {
        lowering.patterns("arith-scaling")?;
    }
    if lowering.has(&["math."]) {
        lowering.pass("math-extend-to-supported-types", "")?;
    }
    let has_async = lowering.has(&["async."]);
    if has_async {
        lowering.pass("async-func-to-async-runtime", "")?;
        lowering.pass("async-to-async-runtime", "")?;
        lowering.pass("async-runtime-ref-counting", "")?;
        lowering.rewrite(tokens::store_as_pointers)?;
    }
    tokens::lower_waits(&lowering);
    steps::prepare_conversion(&mut lowering)?;

    let convention = format!("use-bare-pointers-for-kernels={}", options.bare_pointers());
    if has_async {
        lowering.pass("convert-async-to-llvm", "")?;
    }
    lowering.pass("gpu-to-llvm", &convention)?;
    // LLVM has no intrinsic for these.
    if lowering.has(&["math."]) {
        lowering.pass("convert-math-to-libm", "")?;
        lowering.patterns("vector-preparation")?;
        lowering.pass("gpu-to-llvm", &convention)?;
    }
    steps::remove_casts(&mut lowering)?;
    lowering.finish(is_lowered)
}

fn is_lowered(op: Op) -> bool {
    match op.name() {
        "builtin.module" | "gpu.binary" | "gpu.module" => true,
        "gpu.launch_func" => op.results().is_empty(),
        _ if is_in_gpu_module(op) => true,
        _ => op.has_translation() && !matches!(op.dialect(), "gpu" | "builtin"),
    }
}

/// The modules that are left are another vendor's.
fn is_in_gpu_module(op: Op) -> bool {
    let parent = op.parent();
    parent.is_some_and(|parent| parent.name() == "gpu.module" || is_in_gpu_module(parent))
}
