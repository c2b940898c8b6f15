//! Reads what a `gpu.binary` holds: one code object, or a clang offload bundle of them, which may
//! be compressed.
//!
//! HIP is given no length with an image and trusts its headers, and HIP 5 aborts on a bundle that
//! has nothing for the device. So we check the bounds and take bundles apart here.

use code_object::{KernelMetadata, decompress, is_bundle, loader_metadata, unbundle};

use crate::error::{Error, Result};

pub struct CodeObject {
    /// A copy, because it is loaded later, and HIP goes on reading it after that.
    pub image: Box<[u8]>,
    /// A processor and perhaps features: `gfx942`, `gfx90a:xnack+` or `gfx11-generic`.
    pub target: String,
    pub kernels: Vec<KernelMetadata>,
}

pub fn read_code_objects(binary: &[u8]) -> Result<Vec<CodeObject>> {
    let binary = &*decompress(binary).map_err(|_| damaged())?;
    let images = if is_bundle(binary) {
        unbundle(binary).ok_or_else(damaged)?
    } else {
        vec![binary]
    };
    if images.is_empty() {
        return Err(damaged());
    }
    images.into_iter().map(CodeObject::read).collect()
}

impl CodeObject {
    fn read(image: &[u8]) -> Result<Self> {
        let metadata = loader_metadata(image).map_err(|_| damaged())?;
        let target = metadata.target_id().ok_or_else(damaged)?.to_owned();
        for kernel in &metadata.kernels {
            if kernel.name.is_empty() || kernel.max_work_group_size == 0 {
                return Err(damaged());
            }
        }
        Ok(Self {
            image: image.into(),
            target,
            kernels: metadata.kernels,
        })
    }

    pub fn is_generic(&self) -> bool {
        self.target.contains("-generic")
    }

    /// Whether it is worth offering to HIP, which knows the chips that each generic target covers.
    pub fn may_run_on(&self, device_target: &str) -> bool {
        let (chip, features) = split_target(&self.target);
        let (device_chip, device_features) = split_target(device_target);
        if chip != device_chip && !self.is_generic() {
            return false;
        }
        features.iter().all(|it| device_features.contains(it))
    }
}

/// The chip and the features of a target id.
pub fn split_target(target: &str) -> (&str, Vec<&str>) {
    match target.split_once(':') {
        Some((chip, features)) => (chip, features.split(':').collect()),
        None => (target, Vec::new()),
    }
}

fn damaged() -> Error {
    Error::new(
        "the gpu.binary is not a whole AMD code object, or a bundle of them",
        "Compile the gpu.module with gpu-to-hsaco-binary",
    )
}
