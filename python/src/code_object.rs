//! A finished code object.

use crate::diagnostics::{to_exception, to_python};
use mlir_hsaco::{Diagnostic, Provenance};
use pyo3::{
    prelude::*,
    types::{PyBytes, PyTuple},
};
use std::sync::Arc;

/// A method that lets go of the GIL works on a copy of the `Arc`, and so borrows nothing meanwhile.
#[pyclass]
pub struct CodeObject(pub Arc<mlir_hsaco::CodeObject>);

fn without_gil<T: Send>(
    object: &Bound<CodeObject>,
    work: impl FnOnce(&mlir_hsaco::CodeObject) -> mlir_hsaco::Result<T> + Send,
) -> PyResult<T> {
    let (python, object) = (object.py(), object.borrow().0.clone());
    python
        .detach(|| work(&object))
        .map_err(|error| to_exception(python, &error))
}

#[pymethods]
impl CodeObject {
    fn data<'py>(&self, python: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(python, self.0.bytes())
    }

    fn set_data(&mut self, bytes: &[u8]) {
        Arc::make_mut(&mut self.0).set_bytes(bytes.into());
    }

    fn module_name(&self) -> &str {
        self.0.module_name()
    }

    fn chip(&self) -> &str {
        self.0.chip()
    }

    fn provenance(&self) -> &str {
        match self.0.provenance() {
            Provenance::Memory => "memory",
            Provenance::Disk => "disk",
            _ => "compiled",
        }
    }

    fn warnings<'py>(&self, python: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        to_python(python, self.0.warnings())
    }

    fn emit(&mut self, is_error: bool, message: String, symbol: Option<String>) {
        Arc::make_mut(&mut self.0).emit(Diagnostic::from_hook(is_error, message, symbol));
    }

    fn report(this: &Bound<Self>) -> PyResult<String> {
        without_gil(this, |object| Ok(object.report()?.to_json()))
    }

    fn has_final_ir(&self) -> bool {
        self.0.has_final_ir()
    }

    fn isa(this: &Bound<Self>) -> PyResult<String> {
        without_gil(this, |object| Ok(object.try_isa()?.into()))
    }

    fn llvm_ir(this: &Bound<Self>) -> PyResult<String> {
        without_gil(this, |object| Ok(object.try_llvm_ir()?.into()))
    }
}
