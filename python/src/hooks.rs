//! The hooks that call back into Python.

use crate::{code_object::CodeObject, job};
use mlir_hsaco::{DefaultHooks, Hooks, Job, Result};
use pyo3::{PyClass, PyClassInitializer, prelude::*};
use std::{mem, sync::Arc, thread};

/// As it exits, Python before 3.14 ends daemon threads by unwinding them. Our frames would then give
/// up a GIL that they do not hold, which aborts. So the thread waits for the process to end.
struct StayAtExit;

impl Drop for StayAtExit {
    fn drop(&mut self) {
        while !thread::panicking() {
            thread::park();
        }
    }
}

/// The hooks of one call.
pub struct PythonHooks {
    /// `run(name, subject)` calls the user's hook, and returns why that failed, or `None`.
    pub run: Py<PyAny>,
    /// Those that the user has given, so that the others need no GIL.
    pub names: Vec<String>,
    pub cache_key: Option<String>,
}

impl PythonHooks {
    fn has(&self, name: &str) -> bool {
        self.names.iter().any(|given| given == name)
    }

    /// Gives back what Python has made of `subject`.
    fn call<T: PyClass, U>(
        &self,
        name: &str,
        subject: impl Into<PyClassInitializer<T>>,
        take_back: impl FnOnce(&T) -> U,
    ) -> Result<U> {
        let outcome = Python::try_attach(|python| -> PyResult<Result<U>> {
            let subject = Bound::new(python, subject)?;
            let stay = StayAtExit;
            let returned = self.run.call1(python, (name, &subject));
            mem::forget(stay);
            let failure: Option<String> = returned?.extract(python)?;
            Ok(match failure {
                Some(reason) => Err(reason.into()),
                None => Ok(take_back(&*subject.try_borrow()?)),
            })
        });
        outcome
            .ok_or("Python is shutting down")?
            .map_err(|error| error.to_string())?
    }

    fn call_on_ir(&self, name: &str, job: &mut Job) -> Result<()> {
        if !self.has(name) {
            return Ok(());
        }
        job::lend(job, |job| self.call(name, job, |_: &job::Job| ()))
    }
}

impl Hooks for PythonHooks {
    fn before_link(&self, job: &mut Job) -> Result<()> {
        self.call_on_ir("before_link", job)
    }

    fn optimize_llvm(&self, job: &mut Job) -> Result<()> {
        if !self.has("optimize_llvm") {
            return DefaultHooks.optimize_llvm(job);
        }
        self.call_on_ir("optimize_llvm", job)
    }

    fn after_optimize(&self, job: &mut Job) -> Result<()> {
        self.call_on_ir("after_optimize", job)
    }

    fn on_code_object(&self, object: &mut mlir_hsaco::CodeObject) -> Result<()> {
        if self.has("on_code_object") {
            let copy = CodeObject(Arc::new(object.clone()));
            *object = self.call("on_code_object", copy, |copy: &CodeObject| {
                (*copy.0).clone()
            })?;
        }
        Ok(())
    }

    fn cache_key(&self) -> Option<String> {
        self.cache_key.clone()
    }
}
