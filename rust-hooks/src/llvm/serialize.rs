//! Reading and writing text and bitcode.

use super::{
    Format, Global, Instruction, Module,
    bridge::{self, Buffer},
    producer::{reader_hint, version_hint},
};
use crate::{
    host::{Failure, Guard},
    support::{Diagnostic, Result, ffi::Str},
};
use llvm_sys::{core::LLVMSetSourceFileName, prelude::*};
use std::ptr;

impl Module {
    /// Reads LLVM text or bitcode.
    pub(crate) fn parse(bytes: &[u8], guard: Guard) -> Result<Self> {
        let mut module = Self::vacant(guard);
        // SAFETY: it is not lazy.
        module.raw = unsafe { module.parse_in_context(bytes, false) }?;
        // The file's name must not tell equal modules apart.
        // SAFETY: the module has just been made.
        unsafe { LLVMSetSourceFileName(module.raw, c"".as_ptr(), 0) };
        Ok(module)
    }

    /// Reads only the outline of some bitcode. `None` if that is damaged.
    pub(crate) fn is_from_newer_llvm(bitcode: &[u8], guard: Guard) -> Option<bool> {
        let mut request = bridge::Identify {
            bitcode: Str::new(bitcode),
            producer: Buffer::default(),
        };
        // SAFETY: the reader takes any bytes.
        unsafe { guard.run(bridge::mlirHsacoIdentify, &mut request) }.ok()?;
        Some(!version_hint("LLVM", &request.producer.take_text()?, &[]).is_empty())
    }

    /// Has a front end create the module in a fresh context.
    ///
    /// # Safety
    /// `create` returns a module of that context, which the context owns.
    pub(crate) unsafe fn from_front_end(
        guard: Guard,
        create: impl FnOnce(LLVMContextRef) -> Result<LLVMModuleRef>,
    ) -> Result<Self> {
        let mut module = Self::vacant(guard);
        let created = create(module.context);
        module.raw = created.inspect_err(|error| module.poisoned.set(error.crashed))?;
        // They would count as uses, and the bitcode that the cache key is made of has none.
        // SAFETY: the module is live, and there is no handle on a constant yet.
        unsafe { bridge::mlirHsacoRemoveDeadConstants(module.raw) };
        Ok(module)
    }

    /// A module that this one's context owns.
    ///
    /// # Safety
    /// A lazy module reads its bodies on demand, so the bytes must then outlive it.
    pub(super) unsafe fn parse_in_context(
        &self,
        bytes: &[u8],
        lazy: bool,
    ) -> Result<LLVMModuleRef> {
        let mut request = bridge::Parse {
            context: self.context,
            bytes: Str::new(bytes),
            lazy,
            module: ptr::null_mut(),
            error: Buffer::default(),
            line: 0,
            column: 0,
            producer: Buffer::default(),
        };
        // SAFETY: the context is live, and the bytes are for as long as they are read.
        let outcome = unsafe { self.guarded(bridge::mlirHsacoParse, &mut request) };
        let producer = request.producer.take_text().unwrap_or_default();
        let message = match outcome {
            Ok(()) => request.error.take_text(),
            Err(failure) => Some(failure.reason),
        };
        if let Some(message) = message {
            let hint = reader_hint(&message, &producer, bytes);
            let message = message + &hint;
            let error = Diagnostic::error(message).at_position(request.line, request.column);
            return Err(error.into());
        }
        Ok(request.module)
    }

    pub(crate) fn write(&mut self, format: Format) -> Result<Vec<u8>, Failure> {
        self.sweep();
        self.write_part(&[], &[], format)
    }

    /// Writes `defined` alone, and declarations of `declared`. Together they must include all that
    /// the first refer to. None means all.
    pub(crate) fn write_part(
        &self,
        defined: &[Global],
        declared: &[Global],
        format: Format,
    ) -> Result<Vec<u8>, Failure> {
        let members = defined.iter().chain(declared);
        let members: Vec<_> = members.map(|&member| self.own(*member)).collect();
        let mut request = bridge::Write {
            module: self.raw,
            format,
            members: members.as_ptr(),
            member_count: members.len(),
            defined_count: defined.len(),
            output: Buffer::default(),
        };
        // SAFETY: the members are globals of this module, and writing frees none of its values.
        unsafe { self.guarded(bridge::mlirHsacoWrite, &mut request) }?;
        Ok(request.output.take().unwrap_or_default())
    }

    /// Becomes `other`. The warnings that LLVM has given so far stay.
    pub(crate) fn replace_with(&mut self, other: Self) {
        other
            .warnings
            .borrow_mut()
            .splice(..0, self.take_warnings());
        *self = other;
    }
}

impl Instruction<'_> {
    /// A module whose one kernel does this instruction alone, if it can stand alone.
    pub(crate) fn isolate(self) -> Option<Module> {
        assert!(!self.is_erased());
        let mut request = bridge::Isolate {
            instruction: self.raw,
            bitcode: Buffer::default(),
        };
        // SAFETY: the instruction is in a module, as checked, and is only copied.
        unsafe { self.module.guarded(bridge::mlirHsacoIsolate, &mut request) }.ok()?;
        Module::parse(&request.bitcode.take()?, self.module.guard).ok()
    }
}
