//! Which dialects have a say in a kernel's lowering.

use super::{
    bridge::{self, Sink, Text, collect},
    handles::Operation,
};

/// MLIR itself lowers and translates these. A host's dialect brings code that no key covers.
pub(super) const STOCK_DIALECTS: [&str; 18] = [
    "llvm", "builtin", "rocdl", "gpu", "arith", "memref", "scf", "math", "vector", "affine",
    "amdgpu", "cf", "complex", "dlti", "func", "index", "linalg", "ub",
];

impl Operation<'_> {
    /// Those whose patterns are to convert it to LLVM: the stock ones, and others that it uses.
    ///
    /// MLIR would take all that the context has loaded. Then an `nvvm` operation anywhere in the
    /// process's past changes the patterns' order, and `math.expm1` becomes `exp(x) - 1`.
    pub fn convertible_dialects(self) -> Vec<String> {
        let context = self.context();
        // SAFETY: this only reads the context, which loads no dialect while other threads use it.
        let query =
            |sink: Sink<_>| unsafe { bridge::mlirHsacoListConvertibleDialects(context, sink) };
        let mut dialects = collect(query, Text::to_string_lossy);
        // SAFETY: the walk only reads.
        let uses = |name: &str| unsafe { bridge::mlirHsacoUsesDialect(self, Text::new(name)) };
        dialects.retain(|it| STOCK_DIALECTS.contains(&it.as_str()) || uses(it));
        dialects
    }
}
