//! Attributes, which are read from the text that MLIR prints for them.

use crate::mlir::{bridge, handles::Attribute};

impl<'c> Attribute<'c> {
    /// As MLIR prints it, with its strings escaped.
    pub fn text(self) -> &'c str {
        // SAFETY: the attribute is alive, and the text lives as long as the context.
        unsafe { bridge::mlirHsacoAttributeText(self) }.into_str()
    }

    /// A string's own characters, or the name that a symbol reference starts with.
    pub fn string(self) -> &'c str {
        // SAFETY: this allows for other kinds, and the text lives as long as the context.
        unsafe { bridge::mlirHsacoAttributeString(self) }.into_str()
    }

    /// The numbers in `4 : i32`, `[0, 2]` or `array<i32: 64, 1, 1>`.
    pub fn integers(self) -> Vec<i64> {
        let words = self.text().split([' ', ',', '[', ']', '>']);
        words.filter_map(|word| word.parse().ok()).collect()
    }

    /// The last word of `#gpu<shuffle_mode xor>` or `#vector.kind<add>`.
    pub fn keyword(self) -> &'c str {
        let text = self.text().trim_end_matches('>');
        text.rsplit([' ', '<']).next().unwrap_or_default()
    }
}
