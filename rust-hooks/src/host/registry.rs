//! LLVM's registry of targets, which the host shares.

use llvm_sys::target::*;
use std::sync::Once;

unsafe extern "C" {
    fn LLVMInitializeAMDGPUDisassembler();
}

/// Enough for the feature tables, and much quicker than all of the back end.
pub fn register_tables() {
    static ONCE: Once = Once::new();
    // SAFETY: these take nothing, and may be called again by the host.
    ONCE.call_once(|| unsafe {
        LLVMInitializeAMDGPUTargetInfo();
        LLVMInitializeAMDGPUTargetMC();
    });
}

pub fn register_back_end() {
    static ONCE: Once = Once::new();
    register_tables();
    // SAFETY: these take nothing, and may be called again by the host.
    ONCE.call_once(|| unsafe {
        LLVMInitializeAMDGPUTarget();
        LLVMInitializeAMDGPUAsmPrinter();
        LLVMInitializeAMDGPUAsmParser();
        LLVMInitializeAMDGPUDisassembler();
    });
}
