//! A module's round trip through inkwell.
//!
//! inkwell's handles are `Copy`, and it frees values through shared references. So it gets a copy in
//! a context of its own, which none of our handles points into.

use super::{Format, Module};
use crate::support::Result;
use inkwell::{context::Context, memory_buffer::MemoryBuffer};

#[cfg(not(llvm = "22"))]
compile_error!("the feature inkwell is for LLVM 22 alone");

impl Module {
    /// What `edit` makes of a copy. This module must be valid.
    pub(crate) fn edited_in_inkwell<T>(
        &mut self,
        edit: impl for<'c> FnOnce(&'c Context, &inkwell::module::Module<'c>) -> Result<T>,
    ) -> Result<(Self, T)> {
        let bitcode = self.write(Format::ExactBitcode)?;
        let buffer = MemoryBuffer::create_from_memory_range_copy(&bitcode, "");
        let context = Context::create();
        let copy = inkwell::module::Module::parse_bitcode_from_buffer(&buffer, &context)
            .map_err(|error| error.to_string())?;
        let result = edit(&context, &copy)?;
        copy.verify()
            .map_err(|error| format!("the IR is not valid: {}", error.to_string_lossy().trim()))?;
        let edited = Self::parse(copy.print_to_string().to_bytes(), self.guard)?;
        Ok((edited, result))
    }
}
