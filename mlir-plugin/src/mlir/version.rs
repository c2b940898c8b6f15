//! All that the Rust side does differently for each version of MLIR.

use super::handles::Op;

impl Op<'_> {
    /// Whether it is a function that a host can launch.
    pub fn is_kernel(self) -> bool {
        // From 23 on, a `gpu.func` has a mark of its own.
        let has_own_mark = self.name() == "gpu.func" && self.has_attribute("kernel");
        has_own_mark || self.has_attribute("gpu.kernel")
    }
}
