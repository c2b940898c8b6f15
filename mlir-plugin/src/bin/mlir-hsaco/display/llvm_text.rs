//! Finding a diagnostic's subject in LLVM text, which has no locations.

use mlir_hsaco::Diagnostic;

/// The line and column of the diagnostic's instruction, or else of its symbol's definition.
pub fn find_position(diagnostic: &Diagnostic, text: &str) -> Option<(u32, u32)> {
    let symbol = diagnostic.symbol()?;
    let spellings = [format!("@{symbol}"), format!("@\"{symbol}\"")];
    let mut lines = text.lines().zip(1..);
    let (_, definition) =
        lines.find(|(line, _)| spellings.iter().any(|name| defines(line, name)))?;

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

fn defines(line: &str, name: &str) -> bool {
    let line = line.trim_start();
    if line.starts_with("define ") || line.starts_with("declare ") {
        line.contains(&format!("{name}("))
    } else {
        line.starts_with(&format!("{name} ="))
    }
}

/// This holds for text with one instruction a line, as LLVM prints it.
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
