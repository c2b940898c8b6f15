//! All that the Rust side does differently for each version of MLIR.

use super::handles::Op;
use memchr::memmem;

impl Op<'_> {
    /// The attribute of a `gpu.func` that becomes the `passthrough` of its `llvm.func`.
    pub const PASSTHROUGH: &'static str = if cfg!(llvm = "22") {
        "passthrough"
    } else {
        "llvm.passthrough"
    };

    /// Whether it is a function that a host can launch.
    pub fn is_kernel(self) -> bool {
        // From 23 on, a `gpu.func` has a mark of its own.
        let has_own_mark = self.name() == "gpu.func" && self.has_attribute("kernel");
        has_own_mark || self.has_attribute("gpu.kernel")
    }
}

/// The first line with that mark in the generic form, which MLIR 22 would drop without a word.
pub(super) fn unknown_kernel_mark(text: &[u8]) -> Option<u32> {
    let is_marked = |&start: &usize| {
        let properties = &text[start..];
        let properties = &properties[..memmem::find(properties, b"}> (").unwrap_or(0)];
        properties.ends_with(b", kernel") || memmem::find(properties, b", kernel, ").is_some()
    };
    if !cfg!(llvm = "22") {
        return None;
    }
    let start = memmem::find_iter(text, b"\"gpu.func\"() <{").find(is_marked)?;
    Some(memchr::memchr_iter(b'\n', &text[..start]).count() as u32 + 1)
}
