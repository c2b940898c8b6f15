//! The C++ functions of this folder, which fill the gaps in LLVM's C API.

mod requests;

pub use requests::*;

use crate::support::ffi::{Sink, Str};
use llvm_sys::{
    LLVMOpcode, core::LLVMDisposeMessage, prelude::*, target_machine::LLVMTargetMachineRef,
};
use std::ffi::{CStr, c_char, c_int, c_uint};

/// # Safety
/// `message` is a C string that LLVM gave away.
pub unsafe fn take_message(message: *mut c_char) -> String {
    // SAFETY: the caller's promise.
    unsafe {
        let text = CStr::from_ptr(message).to_string_lossy().into_owned();
        LLVMDisposeMessage(message);
        text
    }
}

unsafe extern "C" {
    // These go through the guard.
    pub fn mlirHsacoRunPasses(request: *mut RunPasses);
    pub fn mlirHsacoEmit(request: *mut Emit);
    pub fn mlirHsacoAssemble(request: *mut Assemble);
    pub fn mlirHsacoParse(request: *mut Parse);
    pub fn mlirHsacoMaterialize(global: LLVMValueRef);
    pub fn mlirHsacoLink(request: *mut Link);
    pub fn mlirHsacoWrite(request: *mut Write);
    pub fn mlirHsacoVerify(request: *mut Verify);
    pub fn mlirHsacoCountInstructions(request: *mut Count);
    pub fn mlirHsacoIsolate(request: *mut Isolate);

    pub safe fn mlirHsacoListChips(sink: Sink);
    pub safe fn mlirHsacoDescribeChip(name: Str, canonical_name: Sink) -> ChipFacts;
    pub fn mlirHsacoListFeatures(sink: Sink);
    pub fn mlirHsacoListEnabledFeatures(chip: Str, features: Str, sink: Sink);
    pub safe fn mlirHsacoListFrontEndFeatures(chip: Str, sink: Sink);
    pub safe fn mlirHsacoListBuiltins(sink: Sink);
    pub safe fn mlirHsacoIsFixedMetadataKind(name: Str) -> bool;
    pub safe fn mlirHsacoIsTargetIntrinsic(id: c_uint) -> bool;
    pub safe fn mlirHsacoCreateContext() -> LLVMContextRef;

    pub fn mlirHsacoIntrinsicBaseName(id: c_uint, sink: Sink);
    pub fn mlirHsacoTakeDiagnostics(context: LLVMContextRef, sink: Sink);
    pub fn mlirHsacoListPrintfFormats(module: LLVMModuleRef, sink: Sink);
    pub fn mlirHsacoGetVersionFlag(module: LLVMModuleRef) -> u64;
    pub fn mlirHsacoSetVersionFlag(module: LLVMModuleRef, value: c_uint);
    pub fn mlirHsacoOptLevel(machine: LLVMTargetMachineRef) -> u8;
    pub fn mlirHsacoSetOptLevel(machine: LLVMTargetMachineRef, level: c_int);
    pub fn mlirHsacoUseInitArray(machine: LLVMTargetMachineRef);
    pub fn mlirHsacoStepRange(
        module: LLVMModuleRef,
        address: LLVMValueRef,
        least: *mut i64,
        most: *mut i64,
    );
    pub fn mlirHsacoBuildSubtarget(machine: LLVMTargetMachineRef, function: LLVMValueRef);
    pub fn mlirHsacoLowersMath(
        machine: LLVMTargetMachineRef,
        function: LLVMValueRef,
        name: Str,
        scalar: LLVMTypeRef,
    ) -> bool;
    pub fn mlirHsacoDeclareFunction(
        module: LLVMModuleRef,
        name: Str,
        ty: LLVMTypeRef,
    ) -> LLVMValueRef;
    pub fn mlirHsacoOpcodeName(instruction: LLVMValueRef) -> *const c_char;
    pub fn mlirHsacoAtomicScope(instruction: LLVMValueRef, sink: Sink);
    pub fn mlirHsacoSetCallee(call: LLVMValueRef, callee: LLVMValueRef);
    pub fn mlirHsacoReplaceFastMathFlags(instruction: LLVMValueRef, flags: c_uint);
    pub fn mlirHsacoCheckConstraints(assembly: LLVMValueRef, sink: Sink);
    pub fn mlirHsacoLimitAlignment(instruction: LLVMValueRef, bytes: c_uint);
    pub fn mlirHsacoIsValidCast(op: LLVMOpcode, value: LLVMValueRef, ty: LLVMTypeRef) -> bool;
    pub fn mlirHsacoIsScalable(ty: LLVMTypeRef) -> bool;
    pub fn mlirHsacoHasAddressTaken(function: LLVMValueRef) -> bool;
    pub fn mlirHsacoDeleteBody(function: LLVMValueRef);
    pub fn mlirHsacoStripConstantOffset(
        module: LLVMModuleRef,
        pointer: LLVMValueRef,
        offset: *mut i64,
    ) -> LLVMValueRef;
    pub fn mlirHsacoExpandConstantUsers(constant: LLVMValueRef);
    pub fn mlirHsacoRetypeFunction(function: LLVMValueRef, ty: LLVMTypeRef) -> LLVMValueRef;
}
