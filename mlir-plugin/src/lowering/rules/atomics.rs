//! Atomic updates that need a compare-and-swap loop.

use super::small_floats::is_small;
use crate::lowering::snippet::{Outcome, Snippet, Val, list};

pub fn rewrite<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    match s.op.name() {
        "memref.atomic_rmw" => with_kind(s),
        // MLIR's own loop takes neither floats nor control flow.
        "memref.generic_atomic_rmw" => {
            update(s, &s.operands(), |old| s.run_body(&[old], &[old.ty])[0])
        }
        _ => Outcome::Keep,
    }
}

fn with_kind<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let (ty, kind) = (s.op.ty(), s.op.keyword("kind"));
    if kind.is_empty() {
        return Outcome::Refuse("its kind is not known".into());
    }
    let llvm_has_kind = kind == "assign" || !is_small(ty) && !kind.starts_with("mul");
    if llvm_has_kind && ty.bits() == storage_bits(ty.bits()) {
        return Outcome::Keep;
    }
    let operands = s.operands();
    update(s, &operands[1..], |old| match kind {
        "assign" => operands[0],
        _ => s.arith(kind, old, operands[0]),
    })
}

/// The bits that an element of this width takes up in a memref.
pub fn storage_bits(bits: u32) -> u32 {
    bits.next_power_of_two().max(8)
}

/// `place` is a memref and its indices. The result is the value that was replaced.
fn update<'e>(
    s: &Snippet<'e>,
    place: &[Val<'e>],
    change: impl Fn(Val<'e>) -> Val<'e>,
) -> Outcome<'e> {
    let (memref, ty) = (place[0], s.op.ty());
    let Some(space) = memref.ty.address_space() else {
        return Outcome::Refuse("its memory space has no LLVM address space".into());
    };
    let cell = s.ty(format!("i{}", storage_bits(ty.bits())));
    let pointer = pointer_to(s, place, space, cell.text());
    let decode = |bits| s.cast("bitcast", s.resize(bits, ty.bits()), ty);
    let first = s.emit(
        cell,
        format!("llvm.load {pointer} : {} -> {cell}", pointer.ty),
    );
    // Bits are compared, and not values, or a NaN would never be equal to itself.
    let last = s.do_while(&[first], |carried| {
        let old = carried[0];
        let new = s.resize(s.bits_of(change(decode(old))), cell.bits());
        let pair = s.ty(format!("!llvm.struct<({cell}, i1)>"));
        let exchange = format!("llvm.cmpxchg {pointer}, {old}, {new} acq_rel monotonic");
        let outcome = s.emit(pair, format!("{exchange} : {}, {cell}", pointer.ty));
        let seen = s.emit(cell, format!("llvm.extractvalue {outcome}[0] : {pair}"));
        (s.compare("ne", seen, old), vec![seen])
    });
    Outcome::Replace(vec![decode(last[0])])
}

fn pointer_to<'e>(s: &Snippet<'e>, place: &[Val<'e>], space: i64, element: &str) -> Val<'e> {
    let (base, offset) = s.locate(place[0], &place[1..]);
    let offset = s.cast("index_cast", offset, format!("i{}", s.index_bits));
    let (pointer, index) = (s.ty(format!("!llvm.ptr<{space}>")), offset.ty);
    let fields = s.descriptor(base, space);
    let start = s.emit(
        pointer,
        format!("llvm.extractvalue {fields}[1] : {}", fields.ty),
    );
    let signature = format!("({pointer}, {index}) -> {pointer}, {element}");
    s.emit(
        pointer,
        format!("llvm.getelementptr {start}[{offset}] : {signature}"),
    )
}

/// gfx11 and gfx12 have no maximum of f64s in a buffer, and `amdgpu-emulate-atomics` overlooks it.
pub fn emulate_buffer_maximum<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    let op = s.op;
    if op.name() != "amdgpu.raw_buffer_atomic_fmax" || op.operand(0).ty().bits() != 64 {
        return Outcome::Keep;
    }
    let (operands, sizes) = (s.operands(), op.integers("operandSegmentSizes"));
    let (value, place) = (operands[0], &operands[1..]);
    let access = |name: &str, data: &[Val<'e>]| {
        let sizes = list([&vec![1; data.len()], &sizes[1..]].concat());
        let changes = [("operandSegmentSizes", format!("array<i32: {sizes}>"))];
        let attributes = s.attributes_of(op, &changes);
        s.generic(name, &[data, place].concat(), &[value.ty], &attributes)[0]
    };
    let mut last = s.do_while(&[access("amdgpu.raw_buffer_load", &[])], |carried| {
        let (old, new) = (carried[0], s.arith("maxnumf", carried[0], value));
        let seen = access("amdgpu.raw_buffer_atomic_cmpswap", &[new, old]);
        (s.compare("ne", s.bits_of(seen), s.bits_of(old)), vec![seen])
    });
    // It gives the old value, if the operation has a result.
    last.truncate(op.results().len());
    Outcome::Replace(last)
}
