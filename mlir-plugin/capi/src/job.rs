//! `MlirHsacoJob`, and the hook that calls back into C.

use crate::{
    error::{Status, status},
    text::Text,
};
use hsaco::{
    Diagnostic, Hooks, Job,
    llvm_sys::{prelude::LLVMModuleRef, target_machine::LLVMTargetMachineRef},
};
use std::ffi::{c_int, c_void};

/// `MlirHsacoOptimizeLlvm`.
pub type OptimizeLlvm = extern "C" fn(&mut Job, user_data: *mut c_void) -> Status;

pub struct Callback {
    pub function: OptimizeLlvm,
    pub user_data: *mut c_void,
    pub destroy: Option<extern "C" fn(*mut c_void)>,
    pub cache_key: Option<String>,
}

// SAFETY: the header says that the callback runs on any thread, and on several at once.
unsafe impl Send for Callback {}
// SAFETY: as above.
unsafe impl Sync for Callback {}

impl Hooks for Callback {
    fn optimize_llvm(&self, job: &mut Job) -> hsaco::Result<()> {
        match (self.function)(job, self.user_data) {
            Some(error) => Err(error.inner),
            None => Ok(()),
        }
    }

    fn cache_key(&self) -> Option<String> {
        self.cache_key.clone()
    }
}

impl Drop for Callback {
    fn drop(&mut self) {
        if let Some(destroy) = self.destroy {
            destroy(self.user_data);
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoJobModule(job: &Job) -> LLVMModuleRef {
    hsaco::internal::catch_panic(|| Ok(job.module().as_raw())).unwrap_or_default()
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoJobTargetMachine(job: &mut Job) -> LLVMTargetMachineRef {
    job.raw_target_machine()
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoJobRunDefaultPipeline(job: &mut Job) -> Status {
    status(|| job.run_default_pipeline())
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoJobRunPasses(job: &mut Job, pipeline: Text) -> Status {
    status(|| job.run_passes(&pipeline.owned()))
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoJobSetOptLevel(job: &mut Job, level: c_int) -> Status {
    status(|| job.set_opt_level(level))
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoJobWarn(job: &Job, message: Text) {
    job.emit(Diagnostic::warning(message.owned()));
}
