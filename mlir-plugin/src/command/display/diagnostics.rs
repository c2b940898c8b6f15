//! Diagnostics with their source lines.

use super::terminal;
use crate::command::source::Source;
use mlir_hsaco_core::Diagnostic;
use std::{collections::HashMap, fs, path::Path};

/// The most characters to quote on each side of the column.
const QUOTED_CHARACTERS: usize = 80;

pub fn show(diagnostics: &[Diagnostic], source: Option<&Source>) {
    let mut files = Files {
        source,
        lines: HashMap::new(),
    };
    for diagnostic in diagnostics {
        let mut text = format!("{}\n", diagnostic.headline());
        text.extend(files.quote_subject(diagnostic));
        for note in diagnostic.notes() {
            text += &format!("{note}\n");
            text.extend(files.quote_subject(note));
        }
        terminal::eprint(&text);
    }
}

/// The files that diagnostics point into, each read once.
struct Files<'a> {
    source: Option<&'a Source>,
    lines: HashMap<&'a str, Vec<String>>,
}

impl<'a> Files<'a> {
    fn quote_subject(&mut self, diagnostic: &'a Diagnostic) -> Option<String> {
        let (source, file, (line, column)) =
            (self.source?, diagnostic.file()?, diagnostic.position()?);
        let lines = self
            .lines
            .entry(file)
            .or_insert_with(|| read_lines(file, source));
        Some(quote(lines.get(line.checked_sub(1)? as usize)?, column))
    }
}

fn read_lines(file: &str, source: &Source) -> Vec<String> {
    // A location may name the front end's own source. Reading a device or a pipe could block.
    let text = if file == source.name {
        String::from_utf8_lossy(&source.bytes)
    } else if Path::new(file).is_file() {
        fs::read_to_string(file).unwrap_or_default().into()
    } else {
        "".into()
    };
    text.lines().map(String::from).collect()
}

/// The line, with a caret under the column.
fn quote(line: &str, column: u32) -> String {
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
    format!("{before}{after}\n{indent}^\n")
}
