//! The command `inspect`.

use crate::command::{
    arguments::Inspect,
    display::{table, terminal},
    source::Source,
};
use mlir_hsaco_core::{Error, Report, Result, internal::decompress, unbundle};

pub fn run(command: &Inspect) -> Result<()> {
    let source = Source::read(&command.file)?;
    if let Some(other) = &command.other {
        return compare(&source, &Source::read(other)?);
    }
    for report in reports_of(&source)? {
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

fn reports_of(source: &Source) -> Result<Vec<Report>> {
    let explain =
        |error: Error| format!("'{}' is {}", source.name, error.diagnostics()[0].message());
    let bytes = decompress(&source.bytes).map_err(explain)?;
    let mut reports = Vec::new();
    for object in unbundle(&bytes).unwrap_or(vec![&bytes]) {
        reports.push(Report::from_bytes(object).map_err(explain)?);
    }
    Ok(reports)
}

fn compare(first: &Source, second: &Source) -> Result<()> {
    let (ones, others) = (reports_of(first)?, reports_of(second)?);
    let is_one_pair = ones.len() == 1 && others.len() == 1;
    let mut text = String::new();
    for one in &ones {
        if let Some(other) = others.iter().find(|it| is_one_pair || it.chip == one.chip) {
            text += &table::render_pair([(one, &first.name), (other, &second.name)]);
        }
    }
    if text.is_empty() {
        let (first, second) = (&first.name, &second.name);
        let [ones, others] = [ones, others].map(|reports| {
            let chips: Vec<_> = reports.into_iter().map(|it| it.chip).collect();
            chips.join(", ")
        });
        return Err(format!(
            "'{first}' and '{second}' have no chip in common: {ones} against {others}"
        )
        .into());
    }
    terminal::print(text.as_bytes())
}
