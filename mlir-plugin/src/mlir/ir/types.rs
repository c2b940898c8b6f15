//! Questions about types.

use crate::mlir::{
    bridge::{self, TypeFacts, TypeKind},
    handles::{Attribute, Type},
};
use std::{fmt, slice};

/// A size, a stride or a position that is known only at run time.
pub const DYNAMIC: i64 = i64::MIN;

// Address spaces.
pub const LDS: Option<i64> = Some(3);
pub const PRIVATE: Option<i64> = Some(5);

impl<'c> Type<'c> {
    fn facts(self) -> TypeFacts<'c> {
        // SAFETY: a type is immutable, and this one is alive.
        unsafe { bridge::mlirHsacoDescribeType(self) }
    }

    pub fn text(self) -> &'c str {
        // SAFETY: the type is alive, and the text lives as long as the context.
        unsafe { bridge::mlirHsacoTypeText(self) }.into_str()
    }

    pub fn kind(self) -> TypeKind {
        self.facts().kind
    }

    pub fn is_vector(self) -> bool {
        self.kind() == TypeKind::Vector
    }

    pub fn is_float(self) -> bool {
        self.kind() == TypeKind::Float
    }

    /// Whether it is an integer such as `si8` or `ui8`, which `arith` does not take.
    pub fn has_signedness(self) -> bool {
        self.kind() == TypeKind::Integer && !self.text().starts_with('i')
    }

    /// Whether it is a ranked memref.
    pub fn is_memref(self) -> bool {
        self.kind() == TypeKind::MemRef
    }

    /// The width of an integer or a float, and 0 for another type.
    pub fn bits(self) -> u32 {
        self.facts().bits
    }

    /// The element of a vector, a memref or a complex number. Another type is its own.
    pub fn element(self) -> Self {
        self.facts().element.unwrap_or(self)
    }

    /// The element of a vector. Another type is its own.
    pub fn scalar(self) -> Self {
        if self.is_vector() {
            self.element()
        } else {
            self
        }
    }

    /// Empty unless it is a vector or a ranked memref.
    pub fn shape(self) -> &'c [i64] {
        let facts = self.facts();
        if facts.rank == 0 {
            return &[];
        }
        // SAFETY: the type holds this many sizes, for as long as the context lives.
        unsafe { slice::from_raw_parts(facts.shape, facts.rank) }
    }

    pub fn rank(self) -> usize {
        self.facts().rank
    }

    /// A memref's strides and offset, if its layout has them.
    pub fn strides_and_offset(self) -> Option<(&'c [i64], i64)> {
        let facts = self.facts();
        if facts.layout.is_null() {
            return None;
        }
        // SAFETY: the context holds a stride for each dimension there, and then the offset.
        let layout = unsafe { slice::from_raw_parts(facts.layout, facts.rank + 1) };
        Some((&layout[..facts.rank], layout[facts.rank]))
    }

    pub fn has_identity_layout(self) -> bool {
        self.facts().has_identity_layout
    }

    pub fn memory_space(self) -> Option<Attribute<'c>> {
        self.facts().memory_space
    }

    /// Whether it is a memref whose accesses the hardware drops if they are out of bounds.
    pub fn is_buffer_resource(self) -> bool {
        self.memory_space()
            .is_some_and(|it| it.text().contains("fat_raw_buffer"))
    }

    /// A constant of type `index`, in its context.
    pub fn index_attribute(self, value: i64) -> Attribute<'c> {
        // SAFETY: the type is alive, and attributes live as long as the context.
        unsafe { bridge::mlirHsacoIndexAttribute(self, value) }
    }

    /// The LLVM address space of a memref, if its memory space has one.
    pub fn address_space(self) -> Option<i64> {
        let Some(space) = self.memory_space() else {
            return Some(0);
        };
        match space.keyword() {
            "global" => Some(1),
            "workgroup" => LDS,
            "private" => PRIVATE,
            "fat_raw_buffer" => Some(7),
            _ => space.integers().first().copied(),
        }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.text())
    }
}
