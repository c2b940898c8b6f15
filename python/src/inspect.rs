//! What needs only a code object's bytes, or its report.

use crate::diagnostics::to_exception;
use mlir_hsaco::{
    Report, Result,
    internal::{bundle_bytes, decompress, resource_table},
    unbundle,
};
use pyo3::prelude::*;

/// The chip, the bytes and the report of a code object, or of each in a bundle.
#[pyfunction]
pub fn inspect(
    python: Python,
    bytes: &[u8],
    dynamic_lds_bytes: u64,
) -> PyResult<Vec<(String, Vec<u8>, String)>> {
    let read_all = || -> Result<_> {
        let (bytes, mut all) = (decompress(bytes)?, Vec::new());
        for object in unbundle(&bytes).unwrap_or(vec![&bytes]) {
            let report = Report::for_launch(object, dynamic_lds_bytes)?;
            all.push((report.chip.clone(), object.into(), report.to_json()));
        }
        Ok(all)
    };
    python
        .detach(read_all)
        .map_err(|error| to_exception(python, &error))
}

#[pyfunction]
pub fn table(python: Python, report: &str) -> PyResult<String> {
    let report = Report::from_json(report).map_err(|error| to_exception(python, &error))?;
    Ok(resource_table(&report, "code object"))
}

/// Takes each code object with its chip.
#[pyfunction]
pub fn bundle(objects: Vec<(String, Vec<u8>)>) -> Vec<u8> {
    bundle_bytes(objects.iter().map(|(chip, bytes)| (&**chip, &**bytes)))
}
