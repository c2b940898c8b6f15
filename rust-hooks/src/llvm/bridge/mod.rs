//! The C++ functions of this folder, which fill the gaps in LLVM's C API.

mod requests;

pub use requests::*;

use crate::support::ffi::{Sink, Str};
use llvm_sys::{
    LLVMOpcode, core::LLVMDisposeMessage, prelude::*, target_machine::LLVMTargetMachineRef,
};
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};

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
    pub fn mlirHsacoDisposePasses(passes: *mut c_void);
    pub fn mlirHsacoEmit(request: *mut Emit);
    pub fn mlirHsacoAssemble(request: *mut Assemble);
    pub fn mlirHsacoParse(request: *mut Parse);
    pub fn mlirHsacoIdentify(request: *mut Identify);
    pub fn mlirHsacoMaterialize(global: LLVMValueRef);
    pub fn mlirHsacoLink(request: *mut Link);
    pub fn mlirHsacoWrite(request: *mut Write);
    pub fn mlirHsacoVerify(request: *mut Verify);
    pub fn mlirHsacoDisassemble(request: *mut Disassemble);
    pub fn mlirHsacoIsolate(request: *mut Isolate);

    pub safe fn mlirHsacoListChips(sink: Sink);
    pub safe fn mlirHsacoDescribeChip(name: Str, canonical_name: Sink) -> ChipFacts;
    pub fn mlirHsacoListFeatures(sink: Sink);
    pub fn mlirHsacoListEnabledFeatures(chip: Str, features: Str, sink: Sink);
    pub safe fn mlirHsacoListFrontEndFeatures(chip: Str, sink: Sink);
    pub safe fn mlirHsacoIsFixedMetadataKind(name: Str) -> bool;
    pub safe fn mlirHsacoIsTargetIntrinsic(id: c_uint) -> bool;
    pub safe fn mlirHsacoCreateContext() -> LLVMContextRef;

    pub fn mlirHsacoIntrinsicBaseName(id: c_uint, sink: Sink);
    pub fn mlirHsacoTakeDiagnostics(context: LLVMContextRef, sink: Sink);
    pub fn mlirHsacoSourcePlaces(value: LLVMValueRef, sink: Sink);
    pub fn mlirHsacoListPrintfFormats(module: LLVMModuleRef, sink: Sink);
    pub fn mlirHsacoGetVersionFlag(module: LLVMModuleRef) -> u64;
    pub fn mlirHsacoRemoveDeadConstants(module: LLVMModuleRef);
    pub fn mlirHsacoSetVersionFlag(module: LLVMModuleRef, value: c_uint);
    pub fn mlirHsacoOptLevel(machine: LLVMTargetMachineRef) -> u8;
    pub fn mlirHsacoHashSettings(machine: LLVMTargetMachineRef) -> u64;
    pub fn mlirHsacoSetOptLevel(machine: LLVMTargetMachineRef, level: c_int);
    pub fn mlirHsacoUseInitArray(machine: LLVMTargetMachineRef);
    pub fn mlirHsacoStepRange(
        module: LLVMModuleRef,
        address: LLVMValueRef,
        least: *mut i64,
        most: *mut i64,
    );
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
    pub fn mlirHsacoSetCallee(call: LLVMValueRef, callee: LLVMValueRef);
    pub fn mlirHsacoReplaceFastMathFlags(instruction: LLVMValueRef, flags: c_uint);
    pub fn mlirHsacoCheckConstraints(assembly: LLVMValueRef, sink: Sink);
    pub fn mlirHsacoLimitAlignment(instruction: LLVMValueRef, bytes: c_uint);
    pub fn mlirHsacoIsValidCast(op: LLVMOpcode, value: LLVMValueRef, ty: LLVMTypeRef) -> bool;
    pub fn mlirHsacoIsScalable(ty: LLVMTypeRef) -> bool;
    pub fn mlirHsacoHasAddressTaken(function: LLVMValueRef) -> bool;
    pub fn mlirHsacoReplaceAlias(alias: LLVMValueRef, function: LLVMValueRef);
    pub fn mlirHsacoDeleteBody(function: LLVMValueRef);
    pub fn mlirHsacoStripConstantOffset(
        module: LLVMModuleRef,
        pointer: LLVMValueRef,
        offset: *mut i64,
    ) -> LLVMValueRef;
    pub fn mlirHsacoExpandConstantUsers(constant: LLVMValueRef);
    pub fn mlirHsacoRetypeFunction(function: LLVMValueRef, ty: LLVMTypeRef) -> LLVMValueRef;
}

// Atomics.cpp.
unsafe extern "C" {
    pub fn mlirHsacoAtomicScope(instruction: LLVMValueRef, sink: Sink);
    pub fn mlirHsacoAtomicOperation(update: LLVMValueRef, sink: Sink);
    pub fn mlirHsacoMemoryModelTags(instruction: LLVMValueRef, prefix: Str, sink: Sink);
    pub fn mlirHsacoCompareAndSwapLoop(update: LLVMValueRef) -> LLVMValueRef;
}

// Facts.cpp. `facts` is what the first of these returns.
unsafe extern "C" {
    pub fn mlirHsacoAnalyzeValues(
        function: LLVMValueRef,
        machine: LLVMTargetMachineRef,
    ) -> *mut c_void;
    pub fn mlirHsacoDisposeValues(facts: *mut c_void);
    pub fn mlirHsacoKnownBits(
        facts: *mut c_void,
        value: LLVMValueRef,
        place: LLVMValueRef,
    ) -> BitFacts;
    pub fn mlirHsacoKnownBitsOfLane(
        facts: *mut c_void,
        vector: LLVMValueRef,
        lane: c_uint,
        place: LLVMValueRef,
    ) -> BitFacts;
    pub fn mlirHsacoIsDivergent(facts: *mut c_void, value: LLVMValueRef) -> bool;
    pub fn mlirHsacoHasDivergentBranch(facts: *mut c_void, block: LLVMBasicBlockRef) -> bool;
    pub fn mlirHsacoIsFree(facts: *mut c_void, instruction: LLVMValueRef) -> bool;
}

// Layout.cpp.
unsafe extern "C" {
    pub fn mlirHsacoFoldConstant(module: LLVMModuleRef, constant: LLVMValueRef) -> LLVMValueRef;
    pub fn mlirHsacoAddressInBytes(address: LLVMValueRef) -> LLVMValueRef;
    pub fn mlirHsacoSetAllocatedType(slot: LLVMValueRef, ty: LLVMTypeRef);
    pub fn mlirHsacoReplaceInitializer(variable: LLVMValueRef, value: LLVMValueRef);
}

// Loops.cpp. `loops` is what the first of these returns.
unsafe extern "C" {
    pub fn mlirHsacoAnalyzeLoops(function: LLVMValueRef) -> *mut c_void;
    pub fn mlirHsacoDisposeLoops(loops: *mut c_void);
    pub fn mlirHsacoLoopAround(loops: *mut c_void, block: LLVMBasicBlockRef) -> *mut c_void;
    pub fn mlirHsacoDescribeLoop(one: *mut c_void) -> LoopFacts;
    pub fn mlirHsacoLoopEdges(one: *mut c_void) -> LoopEdges;
    pub fn mlirHsacoLoopContains(one: *mut c_void, block: LLVMBasicBlockRef) -> bool;
    pub fn mlirHsacoIsUnrollingDecided(one: *mut c_void) -> bool;
    pub fn mlirHsacoSetLoopHint(one: *mut c_void, name: *const std::ffi::c_char, value: c_uint);
    pub fn mlirHsacoBackEdgeCount(loops: *mut c_void, one: *mut c_void) -> *const c_void;
    pub fn mlirHsacoHasExactCount(loops: *mut c_void, one: *mut c_void) -> bool;
    pub fn mlirHsacoExpressionOf(loops: *mut c_void, value: LLVMValueRef) -> *const c_void;
    pub fn mlirHsacoDescribeExpression(
        loops: *mut c_void,
        expression: *const c_void,
    ) -> ExpressionFacts;
    pub fn mlirHsacoExpressionOperand(expression: *const c_void, index: usize) -> *const c_void;
    pub fn mlirHsacoPointerBase(loops: *mut c_void, pointer: *const c_void) -> *const c_void;
    pub fn mlirHsacoConstantDistance(
        loops: *mut c_void,
        to: *const c_void,
        from: *const c_void,
        distance: &mut i32,
    ) -> bool;
    pub fn mlirHsacoSignedRange(
        loops: *mut c_void,
        expression: *const c_void,
        least: *mut i64,
        most: *mut i64,
    );
    pub fn mlirHsacoIsInvariant(
        loops: *mut c_void,
        expression: *const c_void,
        one: *mut c_void,
    ) -> bool;
    pub fn mlirHsacoExpand(
        loops: *mut c_void,
        expression: *const c_void,
        place: LLVMValueRef,
    ) -> LLVMValueRef;
    pub fn mlirHsacoMayAlias(loops: *mut c_void, one: LLVMValueRef, other: LLVMValueRef) -> bool;
    pub fn mlirHsacoVersionLoop(loops: *mut c_void, one: *mut c_void, condition: LLVMValueRef);
    pub fn mlirHsacoInsertIf(condition: LLVMValueRef, place: LLVMValueRef) -> LLVMValueRef;
    pub fn mlirHsacoIsPure(instruction: LLVMValueRef) -> bool;
    pub fn mlirHsacoCopyFunction(function: LLVMValueRef) -> LLVMValueRef;
    pub fn mlirHsacoReplaceFunction(function: LLVMValueRef, replacement: LLVMValueRef);
}
