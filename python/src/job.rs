//! A hook's job, lent to Python until the hook returns.

use crate::diagnostics::to_exception;
use mlir_hsaco::internal::{catch_panic, lock};
use mlir_hsaco::{Diagnostic, Result};
use pyo3::{exceptions::PyRuntimeError, prelude::*};
use std::{
    ptr::NonNull,
    sync::{Arc, Mutex},
};

struct Loan(NonNull<mlir_hsaco::Job>);

// SAFETY: LLVM's objects are tied to no thread. The mutex lets one thread at a time use the job,
// and its owner waits meanwhile.
unsafe impl Send for Loan {}

/// Python may keep it, but it is empty once the hook has returned.
#[pyclass(frozen)]
pub struct Job(Arc<Mutex<Option<Loan>>>);

/// Lends `job` to `work`. The caller is not attached to Python.
pub fn lend<T>(job: &mut mlir_hsaco::Job, work: impl FnOnce(Job) -> T) -> T {
    struct TakeBack(Arc<Mutex<Option<Loan>>>);

    impl Drop for TakeBack {
        fn drop(&mut self) {
            *lock(&self.0) = None;
        }
    }

    let loan = TakeBack(Arc::new(Mutex::new(Some(Loan(job.into())))));
    work(Job(loan.0.clone()))
}

impl Job {
    /// Runs `work` without the GIL.
    fn with<T: Send>(
        &self,
        python: Python,
        work: impl FnOnce(&mut mlir_hsaco::Job) -> Result<T> + Send,
    ) -> PyResult<T> {
        let outcome = python.detach(|| {
            let mut loan = lock(&self.0);
            // SAFETY: `lend` holds the job until it has emptied the loan, and we hold the lock.
            let job = unsafe { loan.as_mut()?.0.as_mut() };
            Some(catch_panic(|| work(job)))
        });
        match outcome {
            Some(outcome) => outcome.map_err(|error| to_exception(python, &error)),
            None => Err(PyRuntimeError::new_err(
                "a job is of use only until its hook returns",
            )),
        }
    }
}

#[pymethods]
impl Job {
    fn ir(&self, python: Python) -> PyResult<String> {
        self.with(python, |job| Ok(job.module().to_string()))
    }

    fn set_ir(&self, python: Python, ir: &[u8]) -> PyResult<()> {
        self.with(python, |job| job.set_ir(ir))
    }

    fn link_ir(&self, python: Python, ir: &[u8]) -> PyResult<()> {
        self.with(python, |job| job.link_ir(ir))
    }

    fn kernel_names(&self, python: Python) -> PyResult<Vec<String>> {
        self.with(python, |job| {
            Ok(job.module().kernels().map(|it| it.name()).collect())
        })
    }

    fn chip(&self, python: Python) -> PyResult<String> {
        self.with(python, |job| Ok(job.chip().into()))
    }

    fn wave_size(&self, python: Python) -> PyResult<u32> {
        self.with(python, |job| Ok(job.wave_size()))
    }

    fn has_feature(&self, python: Python, feature: &str) -> PyResult<bool> {
        self.with(python, |job| Ok(job.has_feature(feature)))
    }

    fn opt_level(&self, python: Python) -> PyResult<i32> {
        self.with(python, |job| Ok(job.opt_level()))
    }

    fn set_opt_level(&self, python: Python, level: i32) -> PyResult<()> {
        self.with(python, |job| job.set_opt_level(level))
    }

    fn run_default_pipeline(&self, python: Python) -> PyResult<()> {
        self.with(python, |job| job.run_default_pipeline())
    }

    fn run_passes(&self, python: Python, pipeline: &str) -> PyResult<()> {
        self.with(python, |job| job.run_passes(pipeline))
    }

    fn emit(
        &self,
        python: Python,
        is_error: bool,
        message: String,
        symbol: Option<String>,
        line: Option<usize>,
    ) -> PyResult<()> {
        self.with(python, |job| {
            let diagnostic = Diagnostic::from_hook(is_error, message, symbol);
            job.emit(
                match line.and_then(|line| job.module().value_at_line(line)) {
                    Some(value) => diagnostic.at(value),
                    None => diagnostic,
                },
            );
            Ok(())
        })
    }
}
