//! The lowering of a `gpu.module` for one chip, from top to bottom.

use super::{
    chip::Chip,
    lanes,
    recipe::Recipe,
    rules::{
        allocation, atomic_promises, atomics, bounds_checks, debugging, llvm_math, narrow_index,
        packed_vectors, small_floats::is_small, unsupported,
    },
    run::{Errors, Lowering},
    steps,
    unlowered::can_translate,
};
use crate::mlir::{Editor, Type};

/// Lowers the editor's `gpu.module`. After a failure it is half lowered.
pub fn lower<'c>(editor: Editor<'c>, recipe: &Recipe) -> Result<(), Errors<'c>> {
    let _span = tracing::info_span!("lower").entered();
    let (options, index_bits) = (&recipe.options, recipe.index_bits);
    let chip = Chip::of(recipe, editor.root());
    let (bare_pointers, chipset) = (options.bare_pointers(), format!("chipset={}", chip.chipset));
    let mut lowering = Lowering::new(editor, &chip.name, index_bits);

    lowering.check_vectors()?;
    lowering.rewrite(|s| unsupported::check(s, &chip, bare_pointers))?;
    atomic_promises::mark_stated(&lowering, options);
    lowering.rewrite(|s| lanes::rewrite(s, &chip))?;
    // MLIR merges two branches that look alike, and their lanes would then see each other.
    lowering.mark("site", lanes::may_be_convergent);
    steps::expand_loops(&mut lowering)?;
    lowering.rewrite(|s| packed_vectors::check(s, recipe.has_launches))?;
    lowering.rewrite(|s| allocation::rewrite(s, recipe.may_link_malloc))?;
    if options.check_bounds() {
        lowering.rewrite(bounds_checks::insert)?;
    }
    lowering.rewrite(|s| debugging::rewrite(s, options.assert_messages()))?;
    lowering.rewrite(llvm_math::rewrite)?;
    if index_bits < 64 {
        lowering.rewrite(narrow_index::rewrite_type_cast)?;
    }
    if chip.major >= 11 {
        lowering.rewrite(atomics::emulate_buffer_maximum)?;
    }
    steps::expand_operations(&mut lowering, chip.has_med3())?;
    use_float_instructions(&mut lowering, &chipset)?;
    if lowering.has(&["amdgpu.fat_raw_buffer_cast"]) {
        lowering.pass("expand-strided-metadata", "")?;
        lowering.pass("amdgpu-resolve-strided-metadata", "")?;
    }
    steps::prepare_conversion(&mut lowering)?;
    // It makes blocks, so the structured control flow must be gone.
    if lowering.has(&["amdgpu.raw_buffer_atomic"]) {
        lowering.pass("amdgpu-emulate-atomics", &chipset)?;
    }
    if lowering.has(&["amdgpu."]) {
        lowering.rewrite(narrow_index::rewrite_buffer_access)?;
    }

    let dialects = lowering
        .editor()
        .operation()
        .convertible_dialects()
        .join(",");
    let arguments = format!(
        "index-bitwidth={index_bits} use-bare-ptr-memref-call-conv={bare_pointers} \
         allowed-dialects={dialects}"
    );
    lowering.pass(
        "convert-gpu-to-rocdl",
        &format!("{chipset} runtime=HIP {arguments}"),
    )?;
    if index_bits < 64 {
        lowering.rewrite(narrow_index::rewrite_sizes)?;
    }
    atomic_promises::apply(&lowering, options);
    steps::remove_casts(&mut lowering)?;
    lowering.check_vectors()?;
    lowering.finish(|op| can_translate(op.dialect(), op.has_translation()))
}

/// Gives the chip the conversions of small floats that it has instructions for.
fn use_float_instructions<'c>(
    lowering: &mut Lowering<'c>,
    chipset: &str,
) -> Result<(), Errors<'c>> {
    let has_bf16 = |types: Vec<Type>| types.iter().any(|ty| ty.scalar().text() == "bf16");
    if lowering.any(|op| op.dialect() == "math" && has_bf16(op.types())) {
        lowering.pass("math-extend-to-supported-types", "extra-types=f16")?;
    }
    if lowering.any(|op| op.dialect() == "arith" && op.types().into_iter().any(is_small)) {
        lowering.pass("convert-arith-to-amdgpu", chipset)?;
    }
    if lowering.has(&["arith.scaling_"]) {
        lowering.patterns("arith-scaling")?;
        lowering.pass("convert-arith-to-amdgpu", chipset)?;
    }
    Ok(())
}
