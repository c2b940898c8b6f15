//! Hashes that stand for a `gpu.module`, and for the MLIR that works on it.

use super::{
    bridge::{self, FingerprintRequest, Text},
    dialects::STOCK_DIALECTS,
    handles::{GpuModule, Op},
};
use mlir_hsaco_core::internal::{
    Digest, Guard, SourceKey, WORKGROUP_BUFFER_PREFIX, digest_of, file_with,
};
use std::{hash::Hash, sync::LazyLock};

/// This crate's sources, and the file that has MLIR's code. With a static MLIR, that is the
/// program. Installing or linking another changes the file's size or its time.
static BUILD: LazyLock<Digest> = LazyLock::new(|| {
    let path = file_with(bridge::mlirHsacoAddressInMlir());
    let file = path.as_ref().and_then(|path| path.metadata().ok());
    let stamp = file.map(|file| (file.len(), file.modified().ok()));
    digest_of(&(env!("SOURCE_FINGERPRINT"), stamp))
});

impl GpuModule<'_> {
    /// Covers the build, `recipe`, and all of the module but its own name, its kernels' names and
    /// its locations. `kernels` are those names. `None` if it has debug information, a resource or
    /// a host's dialect.
    pub fn key(
        self,
        recipe: impl Hash,
        mut kernels: Vec<String>,
        includes_positions: bool,
        guard: Guard,
    ) -> Option<SourceKey> {
        // An earlier lowering has named these after a kernel, so they would be renamed with it.
        let is_buffer = |op: &Op| op.string("sym_name").starts_with(WORKGROUP_BUFFER_PREFIX);
        let hides_kernel_names = !Op::lend(self.operation()).body().iter().any(is_buffer);

        let (dialects, mut digest) = (STOCK_DIALECTS.map(Text::new), Digest::default());
        let mut request = FingerprintRequest {
            module: self,
            dialects: dialects.as_ptr(),
            dialect_count: dialects.len(),
            hides_kernel_names,
            includes_positions,
            digest: digest.as_mut_ptr(),
            is_complete: false,
        };
        // SAFETY: this only reads the module. The pointer and the count are one array's, and the
        // digest has its 32 bytes.
        unsafe { guard.run(bridge::mlirHsacoFingerprint, &mut request) }.ok()?;
        if !hides_kernel_names {
            kernels.clear();
        }
        request.is_complete.then(|| SourceKey {
            digest: digest_of(&(*BUILD, digest, recipe)),
            kernels,
        })
    }
}
