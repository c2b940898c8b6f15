//! Assembly text with the source's lines in it.

use crate::command::source::Source;

/// Enough to recognise a line by.
const QUOTED_CHARACTERS: usize = 100;

/// Quotes a line of the input, in a comment, wherever a `.loc` moves on to it.
pub fn with_source_lines(isa: &str, source: &Source) -> String {
    let text = String::from_utf8_lossy(&source.bytes);
    let lines: Vec<_> = text.lines().collect();
    let comment = format!("; {}:", source.name);
    let (mut result, mut last_quoted) = (String::new(), None);
    for directive in isa.split_inclusive('\n') {
        result += directive;
        if let Some(number) = line_number(directive, &comment)
            && let Some(line) = lines.get(number - 1)
            && last_quoted.replace(number) != Some(number)
        {
            let quoted: String = line.trim().chars().take(QUOTED_CHARACTERS).collect();
            result += &format!("; {number}: {}\n", quoted.replace(char::is_control, " "));
        }
    }
    result
}

/// Reads `.loc 1 12 5 ; FILE:12:5`, if its comment starts so. Line 0 is none.
fn line_number(directive: &str, comment: &str) -> Option<usize> {
    let (numbers, _) = directive.strip_prefix("\t.loc\t")?.split_once(comment)?;
    let number = numbers.split(' ').nth(1)?.parse().ok()?;
    (number > 0).then_some(number)
}
