//! Two data layouts side by side, and values moved as the stated one lays them out.

use crate::llvm::{Builder, DataLayout, Module, Type, Value};
use std::{cell::RefCell, collections::HashMap};

pub struct Layouts<'a, 'm> {
    pub module: &'m Module,
    pub stated: DataLayout,
    pub ours: &'a DataLayout,
    known: RefCell<HashMap<Type<'m>, bool>>,
}

impl<'a, 'm> Layouts<'a, 'm> {
    pub fn new(module: &'m Module, stated: DataLayout, ours: &'a DataLayout) -> Self {
        let known = RefCell::default();
        Self {
            module,
            stated,
            ours,
            known,
        }
    }

    /// Whether the two give the type, or any part of it, another size or place.
    pub fn disagree_on(&self, ty: Type<'m>) -> bool {
        if let Some(&known) = self.known.borrow().get(&ty) {
            return known;
        }
        let answer = ty.is_sized()
            && (self.stated.size_of(ty) != self.ours.size_of(ty) || self.disagree_within(ty));
        self.known.borrow_mut().insert(ty, answer);
        answer
    }

    fn disagree_within(&self, ty: Type<'m>) -> bool {
        if let Some(element) = ty.array_element() {
            return self.disagree_on(element);
        }
        !self.stated.elements_of(ty).eq(self.ours.elements_of(ty))
            || ty.fields().into_iter().any(|field| self.disagree_on(field))
    }

    /// Whether it is a struct or an array that must be moved element by element.
    pub fn must_split(&self, ty: Type<'m>) -> bool {
        ty.is_aggregate() && self.disagree_on(ty)
    }

    /// A part of the type that AMDGPU cannot keep in its stated bytes, such as a 32-bit flat pointer.
    pub fn misfit_in(&self, ty: Type<'m>) -> Option<Type<'m>> {
        if !ty.is_sized() || ty.is_aggregate() && !self.disagree_on(ty) {
            return None;
        }
        if ty.is_aggregate() {
            let mut parts = ty.fields().into_iter().chain(ty.array_element());
            return parts.find_map(|part| self.misfit_in(part));
        }
        let (stated, ours) = (self.stated.store_size_of(ty), self.ours.store_size_of(ty));
        // A narrower pointer fits its place, but in a vector the next one would move.
        (ours > stated || ours < stated && ty.lanes().is_some()).then_some(ty)
    }

    /// A type of the stated size on which all layouts agree.
    pub fn as_bytes(&self, ty: Type<'m>) -> Type<'m> {
        self.bytes(self.stated.size_of(ty))
    }

    fn bytes(&self, count: u64) -> Type<'m> {
        self.module.integer_type(8).array(count)
    }

    pub fn alignment_of(&self, ty: Type<'m>, given: Option<u64>) -> u32 {
        given.unwrap_or(self.stated.alignment_of(ty)) as u32
    }

    pub fn load(
        &self,
        builder: &Builder<'m>,
        ty: Type<'m>,
        (address, alignment): (Value<'m>, u32),
    ) -> Value<'m> {
        if !self.must_split(ty) {
            return builder.load(ty, address, alignment);
        }
        let mut whole = ty.poison();
        for (index, (element, offset)) in (0..).zip(self.stated.elements_of(ty)) {
            let part = self.load(builder, element, moved(builder, address, alignment, offset));
            whole = builder.with_field(whole, index, part);
        }
        whole
    }

    pub fn store(
        &self,
        builder: &Builder<'m>,
        value: Value<'m>,
        (address, alignment): (Value<'m>, u32),
    ) {
        if !self.must_split(value.ty()) {
            return builder.store(value, address, alignment);
        }
        for (index, (_, offset)) in (0..).zip(self.stated.elements_of(value.ty())) {
            let place = moved(builder, address, alignment, offset);
            self.store(builder, builder.field(value, index), place);
        }
    }

    /// A constant that has the stated bytes in our layout. `None` if a part does not fit them.
    pub fn constant(&self, value: Value<'m>) -> Option<Value<'m>> {
        let ty = value.ty();
        if !self.disagree_on(ty) {
            return Some(value);
        } else if value.is_undefined() {
            return Some(self.as_bytes(ty).poison());
        } else if value.is_zero() {
            return Some(self.as_bytes(ty).zero(self.module));
        }
        let mut placed = Vec::new();
        for (index, (_, offset)) in (0..).zip(self.stated.elements_of(ty)) {
            placed.push((self.constant(value.constant_element(index)?)?, offset));
        }
        if !ty.is_aggregate() {
            placed.push((value, 0));
        }
        placed.push((self.bytes(0).zero(self.module), self.stated.size_of(ty)));
        let (mut parts, mut end) = (Vec::new(), 0);
        for (part, offset) in placed {
            parts.extend([self.bytes(offset.checked_sub(end)?).zero(self.module), part]);
            end = offset + self.ours.size_of(part.ty());
        }
        parts.retain(|part| self.ours.size_of(part.ty()) > 0);
        Some(self.module.packed_constant(&parts))
    }
}

/// The address that is some bytes on, and its alignment.
fn moved<'m>(
    builder: &Builder<'m>,
    address: Value<'m>,
    alignment: u32,
    offset: u64,
) -> (Value<'m>, u32) {
    let alignment = 1 << (offset | u64::from(alignment)).trailing_zeros();
    (builder.offset(address, offset as u32), alignment)
}
