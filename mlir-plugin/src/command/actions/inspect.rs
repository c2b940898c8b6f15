//! The command `inspect`.

use crate::command::{
    arguments::Inspect,
    display::{table, terminal},
    source::Source,
};
use mlir_hsaco_core::{Report, Result, unbundle};

pub fn run(command: &Inspect, source: &Source) -> Result<()> {
    for object in unbundle(&source.bytes).unwrap_or(vec![&source.bytes]) {
        let report = Report::from_bytes(object).map_err(|error| {
            format!("'{}' is {}", source.name, error.diagnostics()[0].message())
        })?;
        let text = if command.as_json {
            report.to_json()
        } else if command.shows_arguments {
            table::render(&report, &source.name) + &table::render_arguments(&report)
        } else {
            table::render(&report, &source.name)
        };
        terminal::print(text.as_bytes())?;
    }
    Ok(())
}
