//! Lines of LLVM text, which has no locations. This holds for text with one instruction a line, as
//! LLVM prints it.

use super::{Module, Value};
use crate::support::Diagnostic;
use std::collections::HashMap;

/// Where a text's symbols are.
pub struct Definitions<'a> {
    lines: Vec<&'a str>,
    /// The index of the first line that defines or declares each symbol, or that is its label.
    by_name: HashMap<&'a str, usize>,
}

impl<'a> Definitions<'a> {
    /// Reads LLVM text or assembly text.
    pub fn of(text: &'a str) -> Self {
        let lines: Vec<_> = text.lines().collect();
        let label = |line: &'a str| Some(line.split_once(':')?.0);
        let mut by_name = HashMap::new();
        for name_in in [&defined_name as &dyn Fn(&'a str) -> Option<&'a str>, &label] {
            for (index, line) in lines.iter().enumerate() {
                if let Some(name) = name_in(line) {
                    by_name.entry(name).or_insert(index);
                }
            }
        }
        Self { lines, by_name }
    }

    /// The line and column of a diagnostic's instruction, or else of its symbol.
    pub fn position_of(&self, diagnostic: &Diagnostic) -> Option<(u32, u32)> {
        let start = *self.by_name.get(diagnostic.symbol()?)?;
        let definition = start as u32 + 1;
        let lines = self.lines[start + 1..].iter().zip(definition + 1..);
        let mut instructions = lines
            .take_while(|(line, _)| !line.starts_with('}'))
            .filter(|(line, _)| is_instruction(line));
        if let Some(index) = diagnostic.instruction()
            && let Some((line, number)) = instructions.nth(index)
        {
            let indent = line.len() - line.trim_start().len();
            return Some((number, indent as u32 + 1));
        }
        Some((definition, 1))
    }
}

impl Module {
    /// The instruction, function or variable on a line of the module's text, counted from one.
    pub fn value_at_line(&self, line: usize) -> Option<Value<'_>> {
        let text = self.to_string();
        let lines: Vec<_> = text.lines().take(line).collect();
        if lines.len() < line {
            return None;
        }
        let start = lines.iter().rposition(|it| defined_name(it).is_some())?;
        let global = self.global(defined_name(lines[start])?)?;
        let body = &lines[start + 1..];
        let Some(last) = body.last() else {
            return Some(*global);
        };
        if body.contains(&"}") || !is_instruction(last) {
            return None;
        }
        let position = body.iter().filter(|it| is_instruction(it)).count() - 1;
        Some(*global.as_function()?.instructions().nth(position)?)
    }
}

/// The function or variable that the line defines or declares.
fn defined_name(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let starts = ["define ", "declare ", "@"];
    if !starts.iter().any(|start| line.starts_with(start)) {
        return None;
    }
    let (_, name) = line.split_once('@')?;
    match name.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => name.split(['(', ' ']).next(),
    }
}

fn is_instruction(line: &str) -> bool {
    let code = line.split(';').next().unwrap_or_default().trim();
    let is_label = code.ends_with(':');
    let is_debug_record = code.starts_with('#');
    // A `switch` has a line for each case, which starts with its type, and one for the bracket.
    let is_case =
        code.starts_with('i') && code[1..].starts_with(|next: char| next.is_ascii_digit());
    let is_bracket = code.starts_with([']', '{']);
    !(code.is_empty() || is_label || is_debug_record || is_case || is_bracket)
}
