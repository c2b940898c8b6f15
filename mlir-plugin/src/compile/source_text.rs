//! The names that MLIR text gives its values. The parser drops them, but keeps their positions.

use crate::mlir::SourceValue;
use memchr::memchr_iter;
use mlir_hsaco_core::Options;
use std::{borrow::Cow, collections::HashMap, fs, path::Path};

/// The files that locations point into.
pub struct SourceText<'a> {
    files: HashMap<String, File<'a>>,
    may_read_files: bool,
}

struct File<'a> {
    bytes: Cow<'a, [u8]>,
    line_starts: Vec<usize>,
}

impl<'a> SourceText<'a> {
    /// Text that is at hand.
    pub fn of_document(name: &str, bytes: &'a [u8]) -> Self {
        Self {
            files: [(name.into(), File::new(bytes.into()))].into(),
            may_read_files: false,
        }
    }

    /// A pass is not given its input's text. It reads the file only if a report is asked for.
    pub fn of_pass(options: &Options) -> Self {
        Self {
            files: HashMap::new(),
            may_read_files: options.report_dir().is_some(),
        }
    }

    /// Such as `%tile` or `%pair#1`.
    pub fn name_of(&mut self, value: &SourceValue) -> Option<String> {
        let (name, line, column) = value.location.position()?;
        // Reading a device or a pipe could block.
        if self.may_read_files && !self.files.contains_key(&name) && Path::new(&name).is_file() {
            let bytes = fs::read(&name).unwrap_or_default();
            self.files.insert(name.clone(), File::new(bytes.into()));
        }
        let (before, after) = self.files.get(&name)?.split_at(line, column)?;
        if value.is_result {
            result_names(&String::from_utf8_lossy(before))?.nth(value.number)
        } else {
            leading_name(&String::from_utf8_lossy(after)).map(String::from)
        }
    }
}

impl<'a> File<'a> {
    fn new(bytes: Cow<'a, [u8]>) -> Self {
        let mut line_starts = vec![0];
        line_starts.extend(memchr_iter(b'\n', &bytes).map(|end| end + 1));
        Self { bytes, line_starts }
    }

    /// The text just before a position, and that just after it.
    fn split_at(&self, line: u32, column: u32) -> Option<(&[u8], &[u8])> {
        // Enough for any names, and little enough for a file of one long line.
        const REACH: usize = 1024;
        let line_start = self.line_starts.get((line as usize).checked_sub(1)?)?;
        let offset = line_start + (column as usize).checked_sub(1)?;
        let (before, after) = self.bytes.split_at_checked(offset)?;
        Some((
            &before[offset.saturating_sub(REACH)..],
            &after[..after.len().min(REACH)],
        ))
    }
}

fn leading_name(text: &str) -> Option<&str> {
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "$._-".contains(letter);
    let rest = text.strip_prefix('%')?.trim_start_matches(is_in_name);
    Some(&text[..text.len() - rest.len()])
}

/// The names in the `%a, %b:2 =` that `text` ends with.
fn result_names(text: &str) -> Option<impl Iterator<Item = String>> {
    let mut rest = text.trim_end().strip_suffix('=')?;
    let mut groups = Vec::new();
    loop {
        let (before, group) = rest.split_at(rest.rfind('%')?);
        let name = leading_name(group)?;
        let count = match group[name.len()..].trim().strip_prefix(':') {
            Some(count) => count.trim().parse().ok()?,
            None => 1_u32,
        };
        groups.push((name, count));
        match before.trim_end().strip_suffix(',') {
            Some(earlier) => rest = earlier,
            None => break,
        }
    }
    Some(groups.into_iter().rev().flat_map(|(name, count)| {
        (0..count).map(move |index| match count {
            1 => name.to_owned(),
            _ => format!("{name}#{index}"),
        })
    }))
}
