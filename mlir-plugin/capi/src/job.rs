//! `MlirHsacoJob`.

use crate::{
    error::{Status, diagnostic, status},
    text::{Text, bytes, for_c},
};
use hsaco::{
    Diagnostic,
    internal::catch_panic,
    llvm::{Module, Value},
};
use std::{
    ffi::{CString, c_char, c_int},
    ptr,
};

/// A job, and the strings that C has been lent.
pub struct Job<'a> {
    pub inner: &'a mut hsaco::Job,
    chip: CString,
    ir: CString,
}

impl<'a> Job<'a> {
    pub fn new(inner: &'a mut hsaco::Job) -> Self {
        Self {
            chip: for_c(inner.chip()),
            ir: CString::default(),
            inner,
        }
    }

    /// The diagnostic keeps its own place if there is no such value.
    pub fn emit_at(&self, diagnostic: Diagnostic, find: impl Fn(&Module) -> Option<Value>) {
        let located = catch_panic(|| {
            let value = find(self.inner.module());
            Ok(value.map(|value| diagnostic.clone().at(value)))
        });
        self.inner
            .emit(located.ok().flatten().unwrap_or(diagnostic));
    }
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoJobIr(job: &mut Job) -> *const c_char {
    let Ok(text) = catch_panic(|| Ok(job.inner.module().to_string())) else {
        return ptr::null();
    };
    job.ir = for_c(&text);
    job.ir.as_ptr()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn mlirHsacoJobSetIr(job: &mut Job, data: *const u8, size: usize) -> Status {
    // SAFETY: C passes the IR as its address and its size, and keeps it for the call.
    status(|| job.inner.set_ir(unsafe { bytes(data, size) }))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn mlirHsacoJobLinkIr(job: &mut Job, data: *const u8, size: usize) -> Status {
    // SAFETY: C passes the IR as its address and its size, and keeps it for the call.
    status(|| job.inner.link_ir(unsafe { bytes(data, size) }))
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoJobRunDefaultPipeline(job: &mut Job) -> Status {
    status(|| job.inner.run_default_pipeline())
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoJobRunPasses(job: &mut Job, pipeline: Text) -> Status {
    status(|| job.inner.run_passes(&pipeline.owned()))
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoJobSetOptLevel(job: &mut Job, level: c_int) -> Status {
    status(|| job.inner.set_opt_level(level))
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoJobChip(job: &Job) -> *const c_char {
    job.chip.as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoJobWaveSize(job: &Job) -> c_int {
    job.inner.wave_size() as c_int
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoJobEmit(
    job: &Job,
    severity: c_int,
    message: Text,
    symbol: Text,
    line: usize,
) {
    let diagnostic = diagnostic(severity, message, symbol.optional());
    match line {
        0 => job.inner.emit(diagnostic),
        _ => job.emit_at(diagnostic, |module| module.value_at_line(line)),
    }
}
