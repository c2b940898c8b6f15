//! Memrefs in a snippet.

use super::{Snippet, Val, list};
use crate::mlir::Type;
use std::fmt::Display;

/// What a memref's descriptor holds.
pub struct Metadata<'e> {
    /// The start of the buffer, as a memref of rank 0.
    pub base: Val<'e>,
    pub offset: Val<'e>,
    pub sizes: Vec<Val<'e>>,
    pub strides: Vec<Val<'e>>,
}

impl<'e> Snippet<'e> {
    /// A memref of the elements and the memory space of `other`. `layout` starts with a comma.
    pub fn memref_like(&self, other: Type<'e>, sizes: &str, layout: &str) -> Type<'e> {
        let space = other.memory_space().map(|it| format!(", {}", it.text()));
        let (element, space) = (other.element(), space.unwrap_or_default());
        self.ty(format!("memref<{sizes}{element}{layout}{space}>"))
    }

    pub fn load(&self, memref: Val<'e>, indices: &[Val<'e>]) -> Val<'e> {
        let text = format!("memref.load {memref}[{}] : {}", list(indices), memref.ty);
        self.emit(memref.ty.element(), text)
    }

    pub fn store(&self, value: Val<'e>, memref: Val<'e>, indices: &[Val<'e>]) {
        let (indices, ty) = (list(indices), memref.ty);
        self.run(format!("memref.store {value}, {memref}[{indices}] : {ty}"));
    }

    pub fn size(&self, memref: Val<'e>, dimension: usize) -> Val<'e> {
        let dimension = self.index(dimension as i64);
        let text = format!("memref.dim {memref}, {dimension} : {}", memref.ty);
        self.emit(dimension.ty, text)
    }

    /// Loops over a ranked memref, and gives `body` each element's indices.
    pub fn for_each_element(&self, memref: Val<'e>, body: impl Fn(&[Val<'e>])) {
        self.for_each_within(memref, &[], &body);
    }

    fn for_each_within(&self, memref: Val<'e>, outer: &[Val<'e>], body: &dyn Fn(&[Val<'e>])) {
        if outer.len() == memref.ty.rank() {
            return body(outer);
        }
        self.for_loop(
            self.index(0),
            self.size(memref, outer.len()),
            &[],
            |index, _| {
                self.for_each_within(memref, &[outer, &[index]].concat(), body);
                Vec::new()
            },
        );
    }

    pub fn metadata(&self, memref: Val<'e>) -> Metadata<'e> {
        let (ty, rank) = (memref.ty, memref.ty.rank());
        let mut types = vec![self.memref_like(ty, "", "")];
        types.resize(2 + 2 * rank, self.ty("index"));
        let signature = format!("{ty} -> {}", list(&types));
        let text = format!("memref.extract_strided_metadata {memref} : {signature}");
        let parts = self.emit_all(&types, text);
        Metadata {
            base: parts[0],
            offset: parts[1],
            sizes: parts[2..2 + rank].to_vec(),
            strides: parts[2 + rank..].to_vec(),
        }
    }

    /// The start of the buffer, and how many elements after it the one at `indices` is.
    pub fn locate(&self, memref: Val<'e>, indices: &[Val<'e>]) -> (Val<'e>, Val<'e>) {
        let metadata = self.metadata(memref);
        let mut offset = metadata.offset;
        for (&index, stride) in indices.iter().zip(metadata.strides) {
            offset = self.arith("addi", offset, self.arith("muli", index, stride));
        }
        (metadata.base, offset)
    }

    /// The struct that a memref of rank 0 will become, whereupon the cast cancels.
    pub fn descriptor(&self, base: Val<'e>, space: i64) -> Val<'e> {
        let (pointer, bits) = (format!("ptr<{space}>"), self.index_bits);
        let ty = self.ty(format!("!llvm.struct<({pointer}, {pointer}, i{bits})>"));
        self.unrealized_cast(base, ty)
    }

    pub fn unrealized_cast(&self, value: Val<'e>, ty: Type<'e>) -> Val<'e> {
        let types = format!("{} to {ty}", value.ty);
        self.emit(
            ty,
            format!("builtin.unrealized_conversion_cast {value} : {types}"),
        )
    }

    /// Gives the module a variable of its own for a memref of this type.
    pub fn new_global(&self, stem: &str, ty: Type<'e>, attributes: impl Display) -> Val<'e> {
        let mut name = format!("{stem}.{}", self.serial);
        while self.op.look_up(&name).is_some() {
            name.push('_');
        }
        let global = format!("memref.global \"private\" @{name} : {ty} = uninitialized");
        *self.symbols.borrow_mut() += &format!("{global} {{{attributes}}}\n");
        self.emit(ty, format!("memref.get_global @{name} : {ty}"))
    }
}
