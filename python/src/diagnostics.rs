//! Diagnostics and errors, as the classes of `_diagnostics.py`.

use mlir_hsaco::{Diagnostic, Error, Severity};
use pyo3::{prelude::*, types::PyTuple};

const MODULE: &str = "mlir_hsaco._diagnostics";

pub fn to_python<'py>(python: Python<'py>, all: &[Diagnostic]) -> PyResult<Bound<'py, PyTuple>> {
    let class = python.import(MODULE)?.getattr("Diagnostic")?;
    let mut values = Vec::new();
    for diagnostic in all {
        let severity = match diagnostic.severity() {
            Severity::Error => "error",
            Severity::Warning => "warning",
            _ => "note",
        };
        let (line, column) = diagnostic.position().unzip();
        let (message, file, symbol) =
            (diagnostic.message(), diagnostic.file(), diagnostic.symbol());
        let notes = to_python(python, diagnostic.notes())?;
        values.push(class.call1((severity, message, file, line, column, symbol, notes))?);
    }
    PyTuple::new(python, values)
}

/// A `CompileError`.
pub fn to_exception(python: Python, error: &Error) -> PyErr {
    let create = || {
        let class = python.import(MODULE)?.getattr("CompileError")?;
        class.call1((to_python(python, error.diagnostics())?,))
    };
    create().map_or_else(|failure| failure, PyErr::from_value)
}
