//! LLVM's disassembler.

use super::{
    bridge::{self, Buffer, ChipFacts},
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

    /// A line for each instruction. Some bytes that are no code crash LLVM, and give `None`.
    pub fn text(&self, code: &[u8], guard: Guard) -> Option<String> {
        let lines = self.lines(code, guard)?.into_iter();
        Some(lines.map(|(_, line)| line + "\n").collect())
    }

    /// The same lines, each with its instruction's offset.
    pub fn lines(&self, code: &[u8], guard: Guard) -> Option<Vec<(usize, String)>> {
        let mut request = bridge::Disassemble {
            disassembler: self.0,
            code: Str::new(code),
            text: Buffer::default(),
        };
        // SAFETY: the request is valid, and the disassembler keeps nothing between instructions.
        unsafe { guard.run(bridge::mlirHsacoDisassemble, &mut request) }.ok()?;
        let parse = |line: &str| {
            let (offset, text) = line.split_once(':')?;
            Some((offset.parse().ok()?, text.to_owned()))
        };
        Some(
            request
                .text
                .take_text()?
                .lines()
                .filter_map(parse)
                .collect(),
        )
    }
}

impl Drop for Disassembler {
    fn drop(&mut self) {
        // SAFETY: this is its one owner.
        unsafe { LLVMDisasmDispose(self.0) }
    }
}
