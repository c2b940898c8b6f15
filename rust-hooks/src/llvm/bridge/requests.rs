//! The arguments and results of bridge calls. The build checks each against its twin in
//! `Requests.h`.

use crate::support::ffi::Str;
use llvm_sys::{
    core::*, disassembler::LLVMDisasmContextRef, prelude::*, target_machine::LLVMTargetMachineRef,
};
use std::{
    ffi::{c_int, c_void},
    slice,
};

/// A place where the bridge may leave bytes.
#[repr(transparent)]
#[derive(Default)]
pub struct Buffer(LLVMMemoryBufferRef);

impl Buffer {
    pub fn take(self) -> Option<Vec<u8>> {
        // SAFETY: only the bridge fills the place, with a buffer that it gives away.
        (!self.0.is_null()).then(|| unsafe {
            let start = LLVMGetBufferStart(self.0).cast();
            let bytes = slice::from_raw_parts(start, LLVMGetBufferSize(self.0)).to_vec();
            LLVMDisposeMemoryBuffer(self.0);
            bytes
        })
    }

    pub fn take_text(self) -> Option<String> {
        Some(String::from_utf8_lossy(&self.take()?).trim_end().to_owned())
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct ChipFacts {
    pub major: u32,
    pub minor: u32,
    pub stepping: u32,
    pub wave32: bool,
    pub xnack: bool,
    pub sramecc: bool,
}

#[repr(C)]
pub struct RunPasses<'a> {
    pub module: LLVMModuleRef,
    pub machine: LLVMTargetMachineRef,
    pub pipeline: Str<'a>,
    pub functions: *const LLVMValueRef,
    pub function_count: usize,
    pub error: Buffer,
}

#[repr(C)]
pub struct Veto<'a> {
    pub pass: Str<'a>,
    pub opcodes: Str<'a>,
    pub pattern: Str<'a>,
}

#[repr(C)]
pub struct Detour<'a> {
    pub opcode: Str<'a>,
    pub whole_class: Str<'a>,
    pub part_class: Str<'a>,
}

#[repr(C)]
pub struct Emit<'a> {
    pub module: LLVMModuleRef,
    pub machine: LLVMTargetMachineRef,
    pub listing_machine: LLVMTargetMachineRef,
    pub assembly: bool,
    pub vetoes: *const Veto<'a>,
    pub veto_count: usize,
    pub detours: *const Detour<'a>,
    pub detour_count: usize,
    /// `loop-reduce` skips the loops that have it.
    pub reduced_hint: Str<'a>,
    pub keeps_passes: bool,
    /// Those that an equal request has kept, or null. They are taken, and then given back if they
    /// are to be kept.
    pub passes: *mut c_void,
    pub output: Buffer,
    pub listing: Buffer,
}

#[repr(C)]
pub struct Parse<'a> {
    pub context: LLVMContextRef,
    pub bytes: Str<'a>,
    pub lazy: bool,
    pub module: LLVMModuleRef,
    pub error: Buffer,
    pub line: c_int,
    pub column: c_int,
    pub producer: Buffer,
}

#[repr(C)]
pub struct Link {
    pub module: LLVMModuleRef,
    pub library: LLVMModuleRef,
    pub takes_all: bool,
    pub failed: bool,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub enum Format {
    Text,
    Bitcode,
    /// Slower, but what is read back compiles to the very same code.
    ExactBitcode,
}

#[repr(C)]
pub struct Write {
    pub module: LLVMModuleRef,
    pub format: Format,
    pub members: *const LLVMValueRef,
    pub member_count: usize,
    pub defined_count: usize,
    pub output: Buffer,
}

#[repr(C)]
pub struct Verify {
    pub module: LLVMModuleRef,
    pub error: Buffer,
    pub culprit: LLVMValueRef,
}

#[repr(C)]
pub struct Assemble<'a> {
    pub machine: LLVMTargetMachineRef,
    pub text: Str<'a>,
    pub output: Buffer,
    pub diagnostics: Buffer,
}

#[repr(C)]
pub struct Identify<'a> {
    pub bitcode: Str<'a>,
    pub producer: Buffer,
}

#[repr(C)]
pub struct Disassemble<'a> {
    pub disassembler: LLVMDisasmContextRef,
    pub code: Str<'a>,
    pub text: Buffer,
}

#[repr(C)]
pub struct Isolate {
    pub instruction: LLVMValueRef,
    pub bitcode: Buffer,
}

/// What is known of an integer's bits.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BitFacts {
    /// Which of the lowest 64 are zero.
    pub zeros: u64,
    pub width: u32,
    pub leading_zeros: u32,
    pub sign_bits: u32,
    pub one_count: u32,
}

#[repr(C)]
pub struct LoopFacts {
    pub parent: *mut c_void,
    pub header: LLVMBasicBlockRef,
    pub blocks: *const c_void,
    pub block_count: usize,
    pub is_innermost: bool,
}

#[repr(C)]
pub struct LoopEdges {
    pub preheader: LLVMBasicBlockRef,
    pub latch: LLVMBasicBlockRef,
    pub exit: LLVMBasicBlockRef,
}

#[repr(C)]
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "the bridge makes them")]
pub enum ExpressionKind {
    /// A start, and a step for each iteration of a loop.
    Recurrence,
    Sum,
    Product,
    SignExtension,
    ZeroExtension,
    Truncation,
    Other,
}

#[repr(C)]
pub struct ExpressionFacts {
    pub kind: ExpressionKind,
    pub bits: u32,
    pub operand_count: usize,
    pub stepping_loop: *mut c_void,
}
