//! Lines of LLVM text, which has no locations. This holds for text with one instruction a line, as
//! LLVM prints it.

use super::{Module, Value};
use crate::support::Diagnostic;

/// The line and column of the diagnostic's instruction, or else of its symbol's definition.
pub fn find_position(diagnostic: &Diagnostic, text: &str) -> Option<(u32, u32)> {
    let symbol = diagnostic.symbol()?;
    let mut lines = text.lines().zip(1..);
    let (_, definition) = lines.find(|(line, _)| defined_name(line) == Some(symbol))?;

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
