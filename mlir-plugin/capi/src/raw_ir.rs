//! What takes or gives the host's own MLIR and LLVM objects.

use crate::{
    compiler::{ResultOut, deliver},
    error::{Status, diagnostic},
    handles::MlirOperation,
    job::Job,
    text::Text,
};
use hsaco::{
    Compiler,
    internal::catch_panic,
    llvm::{Module, Value},
    llvm_sys::{
        prelude::{LLVMModuleRef, LLVMValueRef},
        target_machine::LLVMTargetMachineRef,
    },
};
use std::ffi::c_int;

#[unsafe(no_mangle)]
unsafe extern "C" fn mlirHsacoCompileOperation(
    compiler: &Compiler,
    operation: MlirOperation,
    result: ResultOut,
) -> Status {
    // SAFETY: an `MlirOperation` is null or points to an operation, which MLIR's C API lets no one
    // change while another call reads it.
    let compile = || unsafe { hsaco::internal::compile_raw(compiler, operation.ptr) };
    deliver(result, compile)
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoJobModule(job: &Job) -> LLVMModuleRef {
    catch_panic(|| Ok(job.inner.module().as_raw())).unwrap_or_default()
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoJobTargetMachine(job: &mut Job) -> LLVMTargetMachineRef {
    job.inner.raw_target_machine()
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoJobEmitAtValue(
    job: &Job,
    severity: c_int,
    message: Text,
    value: LLVMValueRef,
) {
    job.emit_at(diagnostic(severity, message, None), |module| {
        find(module, value)
    });
}

/// By its address, so that a value of another module is never touched.
fn find(module: &Module, raw: LLVMValueRef) -> Option<Value<'_>> {
    let variables = module.variables().map(Value::from);
    let functions = module.functions().map(Value::from);
    let parameters = module.functions().flat_map(|it| it.parameters());
    let instructions = module.instructions().map(Value::from);
    let mut values = variables
        .chain(functions)
        .chain(parameters)
        .chain(instructions);
    values.find(|value| value.as_raw() == raw)
}
