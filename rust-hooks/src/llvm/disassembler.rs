//! LLVM's disassembler.

use super::{
    bridge::{self, ChipFacts},
    tables,
};
use crate::{
    host::{self, Guard},
    support::ffi::Str,
};
use llvm_sys::disassembler::*;
use std::{ffi::CString, ptr};

pub struct Disassembler(LLVMDisasmContextRef);

impl Disassembler {
    /// For a chip that LLVM knows. There is none before gfx8, on which LLVM would abort.
    pub fn new(chip: &str, facts: &ChipFacts, wave_size: u32) -> Option<Self> {
        if facts.major < 8 {
            return None;
        }
        host::register_back_end();
        let chip = CString::new(chip).ok()?;
        let features = match wave_size {
            32 if facts.wave32 => c"+wavefrontsize32",
            _ => c"+wavefrontsize64",
        };
        let (triple, state) = (tables::C_TRIPLE.as_ptr(), ptr::null_mut());
        // SAFETY: the strings outlive the call, and there are no callbacks.
        let raw = unsafe {
            LLVMCreateDisasmCPUFeatures(
                triple,
                chip.as_ptr(),
                features.as_ptr(),
                state,
                0,
                None,
                None,
            )
        };
        (!raw.is_null()).then(|| Self(raw))
    }

    /// How many instructions have a name that starts with `prefix`. Some bytes that are no code
    /// crash LLVM, and give `None`.
    pub fn count(&self, code: &[u8], prefix: &str, guard: Guard) -> Option<u64> {
        let mut request = bridge::Count {
            disassembler: self.0,
            code: Str::new(code),
            prefix: Str::new(prefix),
            count: 0,
        };
        // SAFETY: the request is valid, and the disassembler keeps nothing between instructions.
        unsafe { guard.run(bridge::mlirHsacoCountInstructions, &mut request) }.ok()?;
        Some(request.count)
    }
}

impl Drop for Disassembler {
    fn drop(&mut self) {
        // SAFETY: this is its one owner.
        unsafe { LLVMDisasmDispose(self.0) }
    }
}
