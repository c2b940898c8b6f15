//! The steps that kernels and host code share.

use super::{
    rules::{
        atomics, ceiling_division, contraction, copy, elementwise, int_to_float, masks,
        negative_strides, powers, small_floats, vector_access, vector_bounds, vector_positions,
    },
    run::{Errors, Lowering},
};

/// Takes `linalg` and `affine` to loops.
pub fn expand_loops<'c>(lowering: &mut Lowering<'c>) -> Result<(), Errors<'c>> {
    if lowering.has(&["linalg."]) {
        lowering.pass("convert-linalg-to-loops", "")?;
    }
    lower_affine(lowering)
}

fn lower_affine<'c>(lowering: &mut Lowering<'c>) -> Result<(), Errors<'c>> {
    if lowering.has(&["affine."]) {
        lowering.mark(ceiling_division::STATED, ceiling_division::is_division);
        lowering.pass("lower-affine", "")?;
        lowering.rewrite(ceiling_division::rewrite_affine)?;
    }
    Ok(())
}

/// Takes masks, contractions, reductions, copies, atomics and the like to plain arithmetic.
pub fn expand_operations<'c>(
    lowering: &mut Lowering<'c>,
    has_med3: bool,
) -> Result<(), Errors<'c>> {
    if lowering.has(&["vector."]) {
        lowering.rewrite(masks::rewrite)?;
        if lowering.has(&["vector.mask"]) {
            lowering.patterns("vector-mask")?;
        }
        lowering.rewrite(contraction::rewrite)?;
        lowering.check_vectors()?;
        if lowering.has(&["vector.multi_reduction"]) {
            lowering.patterns("vector-multi-reduction")?;
        }
        if lowering.has(&["vector.scan"]) {
            lowering.patterns("vector-scan")?;
        }
        lowering.rewrite(vector_access::rewrite)?;
        lowering.rewrite(vector_positions::rewrite)?;
    }
    lowering.rewrite(copy::rewrite)?;
    lowering.rewrite(atomics::rewrite)?;
    if lowering.has(&["complex."]) {
        lowering.pass("convert-complex-to-standard", "")?;
    }
    lowering.rewrite(powers::rewrite)?;
    lowering.rewrite(ceiling_division::rewrite_index)?;
    lowering.rewrite(int_to_float::rewrite)?;
    lowering.rewrite(|s| elementwise::rewrite(s, has_med3))?;
    lowering.rewrite(small_floats::compute_in_f32)
}

/// Leaves only what MLIR's conversions to the LLVM dialect take.
pub fn prepare_conversion<'c>(lowering: &mut Lowering<'c>) -> Result<(), Errors<'c>> {
    lowering.rewrite(small_floats::convert_in_software)?;
    if lowering.has(&["memref.reshape"]) {
        lowering.pass("memref-expand", "")?;
    }
    if lowering.has(&["vector.transfer_", "vector.print"]) {
        lowering.pass("convert-vector-to-scf", "full-unroll")?;
    }
    let views = [
        "memref.subview",
        "memref.expand_shape",
        "memref.collapse_shape",
    ];
    if lowering.has(&views) || lowering.has(&["memref.extract_"]) {
        lowering.pass("expand-strided-metadata", "")?;
    }
    if lowering.has(&["vector."]) {
        lowering.rewrite(vector_bounds::rewrite)?;
        lowering.patterns("vector-preparation")?;
    }
    lowering.rewrite(negative_strides::rewrite)?;
    lower_affine(lowering)?;
    if lowering.has(&["scf."]) {
        lowering.pass("convert-scf-to-cf", "")?;
    }
    Ok(())
}

pub fn remove_casts<'c>(lowering: &mut Lowering<'c>) -> Result<(), Errors<'c>> {
    if lowering.has(&["builtin.unrealized_conversion_cast"]) {
        lowering.pass("reconcile-unrealized-casts", "")?;
    }
    Ok(())
}
