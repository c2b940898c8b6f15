//! Diagnostics with their source lines.

use super::terminal;
use crate::command::source::Source;
use mlir_hsaco_core::Diagnostic;
use std::{fs, path::Path};

/// The most characters to quote on each side of the column.
const QUOTED_CHARACTERS: usize = 80;

pub fn show(diagnostics: &[Diagnostic], source: Option<&Source>) {
    for diagnostic in diagnostics {
        terminal::eprint(&match source {
            Some(source) => render_with_source(diagnostic, source),
            None => format!("{diagnostic}\n"),
        });
    }
}

fn render_with_source(diagnostic: &Diagnostic, source: &Source) -> String {
    let text = String::from_utf8_lossy(&source.bytes);
    let quotation = quote_subject(diagnostic, &source.name, &text).unwrap_or_default();
    let mut rendered = format!("{}\n{quotation}", diagnostic.headline());
    for note in diagnostic.notes() {
        let quotation = quote_subject(note, &source.name, &text).unwrap_or_default();
        rendered += &format!("{note}\n{quotation}");
    }
    rendered
}

fn quote_subject(diagnostic: &Diagnostic, source_name: &str, source_text: &str) -> Option<String> {
    let (file, position) = (diagnostic.file()?, diagnostic.position()?);
    if file == source_name {
        return quote(source_text, position);
    }
    // A location may name the front end's own source. Reading a device or a pipe could block.
    if !Path::new(file).is_file() {
        return None;
    }
    quote(&fs::read_to_string(file).ok()?, position)
}

/// The line, with a caret under the column.
fn quote(text: &str, (line, column): (u32, u32)) -> Option<String> {
    let line = text.lines().nth(line.checked_sub(1)? as usize)?;
    let (before, after) = line
        .split_at_checked(column.saturating_sub(1) as usize)
        .unwrap_or((line, ""));
    let printable = |letter: char| if letter.is_control() { ' ' } else { letter };
    let skipped = before.chars().count().saturating_sub(QUOTED_CHARACTERS);
    let before: String = before.chars().skip(skipped).map(printable).collect();
    let after: String = after
        .chars()
        .take(QUOTED_CHARACTERS)
        .map(printable)
        .collect();
    let indent = " ".repeat(before.chars().count());
    Some(format!("{before}{after}\n{indent}^\n"))
}
