//! Copies between memrefs, as loops. For most layouts, MLIR would call a library of the host's.

use crate::{
    lowering::snippet::{Outcome, Snippet, Val, list},
    mlir::{DYNAMIC, Type},
};

pub fn rewrite<'e>(s: &Snippet<'e>) -> Outcome<'e> {
    match s.op.name() {
        "memref.copy" => {
            let types = s.op.types();
            if types.iter().copied().all(is_one_block) {
                return Outcome::Keep;
            }
            let Some(ranked) = types.iter().find(|ty| ty.is_memref()) else {
                return Outcome::Keep;
            };
            let [from, to] = [0, 1].map(|index| with_rank(s, s.operand(index), ranked.rank()));
            s.for_each_element(from, |indices| s.store(s.load(from, indices), to, indices));
        }
        "memref.dma_start" => transfer(s),
        // The transfer is over by then.
        "memref.dma_wait" => {}
        _ => return Outcome::Keep,
    }
    Outcome::Replace(Vec::new())
}

/// Whether MLIR copies it with a `memcpy`.
fn is_one_block(ty: Type) -> bool {
    let Some((strides, _)) = ty.strides_and_offset() else {
        return false;
    };
    if ty.has_identity_layout() {
        return true;
    }
    let mut elements = 1;
    for (&size, &stride) in ty.shape().iter().zip(strides).rev() {
        if size == DYNAMIC || size == 0 || stride != elements {
            return false;
        }
        elements = elements.saturating_mul(size);
    }
    true
}

fn with_rank<'e>(s: &Snippet<'e>, memref: Val<'e>, rank: usize) -> Val<'e> {
    if memref.ty.is_memref() {
        return memref;
    }
    let layout = format!(", strided<[{}], offset: ?>", list(vec!["?"; rank]));
    let ty = s.memref_like(memref.ty, &"?x".repeat(rank), &layout);
    s.emit(ty, format!("memref.cast {memref} : {} to {ty}", memref.ty))
}

/// Does a `memref.dma_start` at once.
fn transfer(s: &Snippet) {
    let operands = s.operands();
    let (from, rest) = operands.split_at(1 + operands[0].ty.rank());
    let (to, rest) = rest.split_at(1 + rest[0].ty.rank());
    let (count, tag) = (rest[0], rest[1]);
    let chunks = &rest[2 + tag.ty.rank()..];
    // The stride is for the slower memory, which has the lower number.
    let is_source_strided = from[0].ty.address_space() <= to[0].ty.address_space();
    let (from, to) = (elements_from(s, from), elements_from(s, to));
    s.for_loop(s.index(0), count, &[], |dense, _| {
        let mut strided = dense;
        if let &[stride, length] = chunks {
            let start = s.arith("muli", s.arith("divui", dense, length), stride);
            strided = s.arith("addi", start, s.arith("remui", dense, length));
        }
        if is_source_strided {
            s.store(s.load(from, &[strided]), to, &[dense]);
        } else {
            s.store(s.load(from, &[dense]), to, &[strided]);
        }
        Vec::new()
    });
}

/// The memory from one element on, as a row. `place` is a memref and its indices.
fn elements_from<'e>(s: &Snippet<'e>, place: &[Val<'e>]) -> Val<'e> {
    let (base, offset) = s.locate(place[0], &place[1..]);
    let ty = s.memref_like(base.ty, "?x", ", strided<[1], offset: ?>");
    let layout = format!(
        "offset: [{offset}], sizes: [{}], strides: [1]",
        s.index(i32::MAX.into())
    );
    s.emit(
        ty,
        format!(
            "memref.reinterpret_cast {base} to {layout} : {} to {ty}",
            base.ty
        ),
    )
}
