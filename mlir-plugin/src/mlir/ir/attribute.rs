//! The contents of attributes. Each accessor gives nothing for one of another kind.

use crate::mlir::{
    bridge::{self, Sink, collect},
    handles::{Attribute, Type},
};

impl<'c> Attribute<'c> {
    /// As MLIR prints it, with its strings escaped, for a snippet to repeat.
    pub fn text(self) -> &'c str {
        // SAFETY: the attribute is alive, and the text lives as long as the context.
        unsafe { bridge::mlirHsacoAttributeText(self) }.into_str()
    }

    /// A string's own characters, or the name that a symbol reference starts with.
    pub fn string(self) -> &'c str {
        // SAFETY: this allows for other kinds, and the text lives as long as the context.
        unsafe { bridge::mlirHsacoAttributeString(self) }.into_str()
    }

    /// Those of an array, or the names in a list of target features.
    pub fn elements(self) -> Vec<Self> {
        // SAFETY: this allows for other kinds, and attributes live as long as the context.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListElements(self, sink) };
        collect(query, |&element| element)
    }

    /// The numbers in `4 : i32`, `array<i32: 64, 1, 1>` or `dense<2>`. For an affine map, the
    /// dimension that each result is, or -1.
    pub fn integers(self) -> Vec<i64> {
        // SAFETY: this allows for other kinds.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListIntegers(self, sink) };
        collect(query, |&number| number)
    }

    /// The case of one of the enumerations that `bridge/Attributes.cpp` lists, such as `xor`.
    pub fn keyword(self) -> &'c str {
        // SAFETY: this allows for other kinds, and the text is a constant of MLIR's.
        unsafe { bridge::mlirHsacoEnumerationCase(self) }.into_str()
    }

    /// Whether it is a set of fast-math flags that has `nnan`.
    pub fn rules_out_nan(self) -> bool {
        // SAFETY: this allows for other kinds.
        unsafe { bridge::mlirHsacoRulesOutNan(self) }
    }

    pub fn as_type(self) -> Option<Type<'c>> {
        // SAFETY: this allows for other kinds, and types live as long as the context.
        unsafe { bridge::mlirHsacoTypeInAttribute(self) }
    }

    pub fn as_float(self) -> Option<f64> {
        let mut value = 0.0;
        // SAFETY: this allows for other kinds.
        unsafe { bridge::mlirHsacoFloatInAttribute(self, &mut value) }.then_some(value)
    }
}
