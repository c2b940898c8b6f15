//! What this machine has.

use crate::{
    config::{Options, detected_chips},
    host,
    libraries::find_device_libraries,
    llvm::tables,
};
use std::path::PathBuf;

/// What a compilation with some options would find on this machine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Installation {
    /// The version of the LLVM in this process.
    pub llvm_version: String,
    /// The file that it was loaded from.
    pub llvm_library: Option<PathBuf>,
    /// The folder of device libraries, or a sentence on where they are not and how to get them.
    /// It is `built-in` for those that a self-contained build carries.
    pub device_libraries: Result<PathBuf, String>,
    /// The chip of each GPU.
    pub gpus: Vec<String>,
}

impl Installation {
    /// Looks.
    pub fn find(options: &Options) -> Self {
        host::enter(|| Self {
            llvm_version: tables::version(),
            llvm_library: host::llvm_library_path(),
            device_libraries: find_device_libraries(options),
            gpus: detected_chips(),
        })
    }
}
