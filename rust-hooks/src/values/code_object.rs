//! The result of a compilation.

use super::{ArgumentNames, Listings, Report, SharedObject};
use crate::{
    host::{Guard, without_fork},
    support::{Diagnostic, Result},
};
use std::{borrow::Cow, fmt};

/// Where a code object came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Provenance {
    /// LLVM made it just now, in whole or in part.
    Compiled,
    /// The memory cache, or another thread that was compiling the same.
    Memory,
    /// The disk cache.
    Disk,
}

/// A linked AMD GPU code object (HSACO).
#[derive(Clone)]
pub struct CodeObject {
    pub(crate) object: SharedObject,
    pub(crate) module_name: String,
    pub(crate) argument_names: ArgumentNames,
    pub(crate) chip: String,
    pub(crate) code_object_version: u32,
    pub(crate) provenance: Provenance,
    pub(crate) guard: Guard,
    pub(crate) listings: Listings,
    pub(crate) descriptions: Option<Vec<(String, String)>>,
}

impl CodeObject {
    /// What `hipModuleLoadData` takes.
    pub fn bytes(&self) -> &[u8] {
        &self.object.bytes
    }

    /// The same bytes, to keep.
    pub fn into_bytes(self) -> Vec<u8> {
        self.object.bytes
    }

    /// Replaces the bytes, for a hook that patches or signs them. They must still be a code object
    /// with all of its kernels.
    pub fn set_bytes(&mut self, bytes: Vec<u8>) {
        self.object.bytes = bytes;
    }

    /// The name of the module that it was compiled from.
    pub fn module_name(&self) -> &str {
        &self.module_name
    }

    /// The target id, such as `gfx942` or `gfx90a:xnack+`.
    pub fn chip(&self) -> &str {
        &self.chip
    }

    /// The warnings of the compilation.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.object.info.warnings
    }

    /// Adds a diagnostic. From a hook, an error fails the compilation when the hook returns.
    pub fn emit(&mut self, diagnostic: Diagnostic) {
        self.object.info.warnings.push(diagnostic);
    }

    #[doc(hidden)]
    pub fn warnings_mut(&mut self) -> &mut Vec<Diagnostic> {
        &mut self.object.info.warnings
    }

    /// The configuration's, unless the module asked for another.
    #[doc(hidden)]
    pub fn code_object_version(&self) -> u32 {
        self.code_object_version
    }

    /// Each kernel's name and what its front end said of it, if the cache keeps that.
    #[doc(hidden)]
    pub fn descriptions(&self) -> Option<&[(String, String)]> {
        self.descriptions.as_deref()
    }

    /// Whether it was compiled, or came from a cache.
    pub fn provenance(&self) -> Provenance {
        self.provenance
    }

    /// Each kernel's resources. This disassembles the code, so keep the result.
    pub fn report(&self) -> Result<Report> {
        without_fork(|| {
            Report::new(
                self.bytes(),
                Some(&self.module_name),
                &self.object.info,
                &self.argument_names,
                self.guard,
            )
        })
    }

    /// The bytes that each launch of `kernel` must add to its dynamic shared memory, because of
    /// `dynamic-lds-threshold`.
    pub fn dynamic_lds_bytes(&self, kernel: &str) -> u64 {
        self.object.info.dynamic_lds_bytes(kernel)
    }

    /// The most work-items that a work-group of `kernel` may have.
    pub fn max_work_group_size(&self, kernel: &str) -> Option<u32> {
        Some(self.object.info.kernels.get(kernel)?.max_work_group_size)
    }

    /// The LDS that `kernel` has before a launch adds any.
    #[doc(hidden)]
    pub fn static_lds_bytes(&self, kernel: &str) -> u64 {
        let info = self.object.info.kernels.get(kernel);
        info.map_or(0, |it| it.static_lds_bytes.into())
    }

    /// The names of its kernels, in alphabetical order.
    pub fn kernel_names(&self) -> impl Iterator<Item = &str> {
        self.object.info.kernels.keys().map(String::as_str)
    }

    /// The optimised LLVM IR, which is made on first use. There is some if the compiler has hooks of
    /// yours, or if [`Compiler::with_listings`](crate::Compiler::with_listings) asked for it.
    pub fn llvm_ir(&self) -> Option<&str> {
        self.try_llvm_ir().ok()
    }

    /// The assembly text, in the same cases. Its first use runs the back end again.
    pub fn isa(&self) -> Option<&str> {
        self.try_isa().ok()
    }

    /// The same as [`llvm_ir`](Self::llvm_ir), with the reason if there is none.
    pub fn try_llvm_ir(&self) -> Result<&str> {
        self.listings.llvm_ir(&self.object.info.final_ir)
    }

    /// The same as [`isa`](Self::isa), with the reason if there is none.
    pub fn try_isa(&self) -> Result<&str> {
        self.listings.isa(&self.object.info.final_ir)
    }

    /// Whether it has what both texts are made from.
    #[doc(hidden)]
    pub fn has_final_ir(&self) -> bool {
        !self.object.info.final_ir.is_empty()
    }
}

impl fmt::Debug for CodeObject {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("CodeObject")
            .field("module_name", &self.module_name)
            .field("chip", &self.chip)
            .field("size", &self.bytes().len())
            .finish_non_exhaustive()
    }
}

/// Packs one module's code objects for different chips into a clang offload bundle.
pub fn bundle<'a>(objects: impl IntoIterator<Item = &'a CodeObject>) -> Vec<u8> {
    code_object::bundle(objects.into_iter().map(|it| (it.chip(), it.bytes())))
}

/// The code objects in an uncompressed clang offload bundle, or `None` if `bytes` is not one.
pub fn unbundle(bytes: &[u8]) -> Option<Vec<&[u8]>> {
    code_object::unbundle(bytes)
}

/// The contents of a compressed clang offload bundle. Any other bytes come back as they are.
pub fn decompress(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    Ok(code_object::decompress(bytes)?)
}
