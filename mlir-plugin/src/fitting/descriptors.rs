//! Takes a memref apart on the host, and puts it together again in the kernel.

use super::{Fitting, signature::Part};
use crate::{
    analysis::Field,
    lowering::{Snippet, Val},
    mlir::{Op, Type, TypeKind, Value},
};
use mlir_hsaco_core::internal::reachable;

/// These find their elements by the offset and the strides alone.
const READ_NO_SIZE: [&str; 11] = [
    "affine.load",
    "affine.store",
    "memref.atomic_rmw",
    "memref.generic_atomic_rmw",
    "memref.load",
    "memref.store",
    "memref.subview",
    "vector.load",
    "vector.maskedload",
    "vector.maskedstore",
    "vector.store",
];

/// The others stay whole, for the lowering to pass or to refuse.
pub fn can_take_apart(fitting: &Fitting, ty: Type) -> bool {
    if !ty.is_memref() || ty.strides_and_offset().is_none() {
        return false;
    }
    let has_numbered_space = ty.memory_space().is_none_or(|it| !it.integers().is_empty());
    let holds_indices = ty.element().scalar().kind() == TypeKind::Index || ty.element().is_memref();
    let is_static = Field::all(ty.rank())
        .iter()
        .all(|it| it.in_type(ty).is_some());
    has_numbered_space
        && (fitting.index_bits == 64 || !holds_indices)
        && (is_static || !fitting.options.bare_pointers())
}

pub fn pointer_type<'e>(place: Op<'e>, memref: Type) -> Type<'e> {
    let space = memref.address_space().unwrap_or_default();
    place.parse_type(&format!("!llvm.ptr<{space}>"))
}

/// The parts of a memref that its users may read.
pub fn parts_read(memref: Value, checks_bounds: bool) -> Vec<Part> {
    let rank = memref.ty().rank();
    let (mut sizes, mut has_access) = (vec![false; rank], false);
    let casts = reachable([memref], |it| {
        let users = it.users().into_iter();
        users
            .filter(|it| it.name() == "memref.cast")
            .flat_map(Op::results)
    });
    for view in casts {
        for user in view
            .users()
            .into_iter()
            .filter(|it| it.name() != "memref.cast")
        {
            let dimension = (user.name() == "memref.dim").then(|| user.operand(1).constant());
            if let Some(size) = dimension
                .flatten()
                .and_then(|it| sizes.get_mut(it as usize))
            {
                *size = true;
                continue;
            }
            has_access = true;
            let is_stored = user.name().ends_with(".store") && user.operand(0) == view;
            if checks_bounds || is_stored || !READ_NO_SIZE.contains(&user.name()) {
                sizes.fill(true);
            }
        }
    }
    let is_read = |field: &Field| match *field {
        Field::Size(dimension) => sizes[dimension],
        _ => has_access,
    };
    let fields = Field::all(rank)
        .into_iter()
        .filter(is_read)
        .map(Part::Field);
    has_access
        .then_some(Part::Pointer)
        .into_iter()
        .chain(fields)
        .collect()
}

/// The struct that the lowering makes of a memref. Casts between the two then cancel.
fn descriptor_type<'e>(s: &Snippet<'e>, memref: Type, index_bits: u32) -> Type<'e> {
    let pointer = pointer_type(s.op, memref);
    let mut members = format!("{pointer}, {pointer}, i{index_bits}");
    if memref.rank() > 0 {
        members += &format!(", array<{} x i{index_bits}>", memref.rank()).repeat(2);
    }
    s.ty(format!("!llvm.struct<({members})>"))
}

fn place_of(field: Field) -> String {
    match field {
        Field::Offset => "2".into(),
        Field::Size(dimension) => format!("3, {dimension}"),
        Field::Stride(dimension) => format!("4, {dimension}"),
    }
}

/// That of the start of the buffer, which the offset counts from.
pub fn pointer_of<'e>(s: &Snippet<'e>, memref: Val<'e>, index_bits: u32) -> Val<'e> {
    let descriptor = s.unrealized_cast(memref, descriptor_type(s, memref.ty, index_bits));
    let text = format!("llvm.extractvalue {descriptor}[1] : {}", descriptor.ty);
    s.emit(pointer_type(s.op, memref.ty), text)
}

/// On the host.
pub fn field_of<'e>(s: &Snippet<'e>, memref: Val<'e>, field: Field) -> Val<'e> {
    let descriptor = s.unrealized_cast(memref, descriptor_type(s, memref.ty, s.index_bits));
    let text = format!(
        "llvm.extractvalue {descriptor}[{}] : {}",
        place_of(field),
        descriptor.ty
    );
    s.cast(
        "index_cast",
        s.emit(s.ty(format!("i{}", s.index_bits)), text),
        "index",
    )
}

/// A memref with this pointer and these fields. What is not given, nothing reads.
pub fn assemble<'e>(
    s: &Snippet<'e>,
    ty: Type<'e>,
    index_bits: u32,
    pointer: Option<Val<'e>>,
    field: impl Fn(Field) -> Option<Val<'e>>,
) -> Val<'e> {
    // A kernel frees nothing, so the aligned pointer stands for the allocated one too.
    let mut members = vec![("0".into(), pointer), ("1".into(), pointer)];
    for wanted in Field::all(ty.rank()) {
        let value = field(wanted).map(|it| s.cast("index_cast", it, format!("i{index_bits}")));
        members.push((place_of(wanted), value));
    }
    let record = descriptor_type(s, ty, index_bits);
    let mut descriptor = s.emit(record, format!("llvm.mlir.poison : {record}"));
    for (place, value) in members {
        if let Some(value) = value {
            let text = format!("llvm.insertvalue {value}, {descriptor}[{place}] : {record}");
            descriptor = s.emit(record, text);
        }
    }
    s.unrealized_cast(descriptor, ty)
}
