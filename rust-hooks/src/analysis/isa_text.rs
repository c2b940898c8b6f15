//! What assembly text says of itself, as far as that shows without assembling it.

/// A name or a number, and where it starts. Both counts start at one.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub line: i32,
    pub column: i32,
}

/// The words of each line that has any, without comments. A quoted name is one word, and so is a
/// range of registers.
pub fn statements(text: &str) -> impl Iterator<Item = Vec<Word<'_>>> {
    let lines = text.lines().zip(1..);
    lines
        .map(|(line, number)| words_of(line, number))
        .filter(|words| !words.is_empty())
}

fn words_of(line: &str, number: i32) -> Vec<Word<'_>> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_.$".contains(letter);
    let (mut words, mut rest) = (Vec::new(), line);
    while let Some(first) = rest.chars().next() {
        if first == ';' || rest.starts_with("//") {
            break;
        }
        let length = if first == '"' {
            rest[1..].find('"').map_or(rest.len(), |end| end + 2)
        } else if rest.get(1..2) == Some("[") && is_in_name(first) {
            rest.find(']').map_or(rest.len(), |end| end + 1)
        } else {
            rest.find(|it| !is_in_name(it)).unwrap_or(rest.len())
        };
        if length > 0 {
            words.push(Word {
                text: rest[..length].trim_matches('"'),
                line: number,
                column: (line.len() - rest.len() + 1) as i32,
            });
        }
        rest = &rest[length.max(first.len_utf8())..];
    }
    words
}

/// The operand of the first such directive, if it is one word.
pub fn operand_of<'a>(text: &'a str, directive: &str) -> Option<Word<'a>> {
    statements(text).find_map(|words| match words[..] {
        [name, operand] if name.text == directive => Some(operand),
        _ => None,
    })
}

/// Such as `gfx90a:xnack+`.
pub fn target_id(text: &str) -> Option<String> {
    let target = operand_of(text, ".amdgcn_target")?.text;
    Some(target[target.find("-gfx")? + 1..].into())
}
