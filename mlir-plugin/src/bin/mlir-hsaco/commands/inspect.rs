//! The command `inspect`.

use crate::{
    display::{table, terminal},
    source::Source,
};
use mlir_hsaco::{Report, Result, unbundle};

pub fn run(source: &Source, as_json: bool) -> Result<()> {
    for object in unbundle(&source.bytes).unwrap_or(vec![&source.bytes]) {
        let report = Report::from_bytes(object).map_err(|error| {
            format!("'{}' is {}", source.name, error.diagnostics()[0].message())
        })?;
        let text = if as_json {
            report.to_json()
        } else {
            table::render(&report, &source.name)
        };
        terminal::print(text.as_bytes())?;
    }
    Ok(())
}
