//! What a kernel cannot have, and MLIR's passes would crash on or not explain.

use crate::{
    lowering::{
        chip::Chip,
        snippet::{Outcome, Snippet},
    },
    mlir::{DYNAMIC, LDS, Op, PRIVATE, Type, TypeKind},
};

const FP8_TYPES: [&str; 4] = ["f8E4M3FN", "f8E5M2", "f8E4M3FNUZ", "f8E5M2FNUZ"];
/// These become instructions that take an 8-bit float to be of the chip's own kind.
const FP8_INSTRUCTIONS: [&str; 6] = [
    "amdgpu.ext_packed_fp8",
    "amdgpu.packed_stoch_round_fp8",
    "amdgpu.packed_trunc_2xfp8",
    "amdgpu.mfma",
    "amdgpu.sparse_mfma",
    "amdgpu.wmma",
];

pub fn check<'e>(s: &Snippet<'e>, chip: &Chip, bare_pointers: bool) -> Outcome<'e> {
    let op = s.op;
    if matches!(op.dialect(), "llvm" | "rocdl") {
        return Outcome::Keep;
    }
    if let Some(reason) = refuse_attributions(op).or_else(|| refuse_buffer(op, chip)) {
        return Outcome::Refuse(reason);
    }
    let mut types = op.types();
    if op.is_function() {
        types.extend(op.body_arguments().into_iter().map(|value| value.ty()));
    }
    for ty in types {
        let reason = refuse_type(ty)
            .or_else(|| refuse_fp8(op, ty, chip))
            .or_else(|| refuse_argument(op, ty, bare_pointers));
        if let Some(reason) = reason {
            return Outcome::Refuse(reason);
        }
    }
    Outcome::Keep
}

fn refuse_attributions(op: Op) -> Option<String> {
    for (name, space) in [("workgroup", LDS), ("private", PRIVATE)] {
        for ty in op
            .attributions(space == PRIVATE)
            .into_iter()
            .map(|it| it.ty())
        {
            if ty.address_space() != space {
                return Some(format!(
                    "its {name} attribution {ty} is not in {name} memory. Give the type the memory \
                     space #gpu.address_space<{name}>"
                ));
            }
        }
    }
    None
}

/// MLIR would cut the size to the descriptor's width.
fn refuse_buffer(op: Op, chip: &Chip) -> Option<String> {
    let is_cast = op.name() == "amdgpu.fat_raw_buffer_cast";
    if !is_cast && !op.name().starts_with("amdgpu.raw_buffer_") {
        return None;
    }
    let bytes = match op.operand_groups()[1].first() {
        Some(valid_bytes) if is_cast => valid_bytes.constant()?,
        _ => least_bytes(op.types().into_iter().find(|ty| ty.is_memref())?)?,
    };
    let limit = (1 << chip.buffer_size_bits()) - 1;
    (bytes > limit).then(|| {
        format!(
            "the buffer has {bytes} bytes, and a buffer descriptor covers at most {limit}. Use a \
             memref.subview of it, or memref.load and memref.store"
        )
    })
}

/// How far a memref reaches, by those of its sizes and strides that are static.
fn least_bytes(memref: Type) -> Option<i64> {
    let mut elements = 0;
    for (&size, &stride) in memref.shape().iter().zip(memref.strides_and_offset()?.0) {
        if stride != DYNAMIC && size != DYNAMIC {
            elements = elements.max(size.saturating_mul(stride));
        }
    }
    let element = memref.element();
    let bits = element.shape().iter().product::<i64>() * i64::from(element.scalar().bits());
    Some(elements.saturating_mul(bits) / 8)
}

fn refuse_type(ty: Type) -> Option<String> {
    if ty.kind() == TypeKind::ScalableVector {
        return Some(format!(
            "{ty} is scalable, and AMD GPUs have no such vectors. Use a fixed length"
        ));
    }
    if ty.element().bits() == 19 && ty.element().is_float() {
        return Some("LLVM has no tf32. Use f32".into());
    }
    if ty.is_memref() && ty.strides_and_offset().is_none() {
        return Some(format!(
            "the layout of {ty} has no strides. Run normalize-memrefs first"
        ));
    }
    None
}

fn refuse_fp8(op: Op, ty: Type, chip: &Chip) -> Option<String> {
    if !FP8_INSTRUCTIONS.contains(&op.name()) {
        return None;
    }
    let (element, own) = (ty.scalar().text(), chip.fp8_types());
    if !FP8_TYPES.contains(&element) || own.contains(&element) {
        return None;
    }
    let cure = match own {
        [first, second] => format!("Use {first} or {second}, or convert"),
        _ => "Convert".into(),
    };
    Some(format!(
        "the chip has no instructions for {element}. {cure} with arith.extf and arith.truncf"
    ))
}

fn refuse_argument(op: Op, ty: Type, bare_pointers: bool) -> Option<String> {
    if !bare_pointers || !op.is_function() {
        return None;
    }
    let is_static = match ty.strides_and_offset() {
        Some((strides, offset)) => ![ty.shape(), strides, &[offset]].concat().contains(&DYNAMIC),
        None => ty.kind() != TypeKind::UnrankedMemRef,
    };
    let cure = "Give it a static shape and layout, or drop the option";
    (!is_static).then(|| format!("bare-pointers passes only an address for {ty}. {cure}"))
}
