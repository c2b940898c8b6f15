//! Input that is refused before it is parsed.

use super::language::{LLVM_BITCODE_MAGIC, Language, MLIR_BYTECODE_MAGIC};
use mlir_hsaco_core::{Diagnostic, Result};

/// The largest input.
pub const MAX_BYTES: usize = 1 << 29;
/// MLIR reads, verifies and frees nested things by recursion.
const MAX_NESTING: usize = 500;

/// Refuses input that is empty, or too large or too deeply nested to be meant.
pub fn check_limits(name: &str, bytes: &[u8], language: Language) -> Result<()> {
    if bytes.trim_ascii().is_empty() {
        return Err(format!("'{name}' is empty").into());
    }
    if bytes.len() > MAX_BYTES {
        let limit = MAX_BYTES >> 20;
        return Err(format!("'{name}' is larger than the limit of {limit} MiB").into());
    }
    let is_text = !bytes.starts_with(MLIR_BYTECODE_MAGIC) && !bytes.starts_with(LLVM_BITCODE_MAGIC);
    // In assembly text, `<<` is a shift.
    if is_text
        && language != Language::Isa
        && let Some(position) = find_excess_nesting(bytes)
    {
        let message = format!("brackets are nested deeper than the limit of {MAX_NESTING}");
        let error = Diagnostic::error(message).at_file(name, Some(position));
        return Err(error.into());
    }
    Ok(())
}

/// The line and column of the first bracket that is too deep.
fn find_excess_nesting(text: &[u8]) -> Option<(u32, u32)> {
    let mut depth = 0usize;
    for (line, number) in text.split(|&byte| byte == b'\n').zip(1..) {
        let (mut in_string, mut previous) = (false, 0);
        for (&byte, column) in line.iter().zip(1..) {
            match byte {
                b'"' if previous != b'\\' => in_string = !in_string,
                _ if in_string => {}
                // The comments of LLVM and of MLIR.
                b';' => break,
                b'/' if previous == b'/' => break,
                b'(' | b'[' | b'{' | b'<' => depth += 1,
                b'>' if previous == b'-' => {}
                b')' | b']' | b'}' | b'>' => depth = depth.saturating_sub(1),
                // The comparison of an integer set.
                b'=' if previous == b'<' => depth = depth.saturating_sub(1),
                _ => {}
            }
            // An escaped backslash escapes nothing.
            previous = if previous == b'\\' { 0 } else { byte };
            if depth > MAX_NESTING {
                return Some((number, column));
            }
        }
    }
    None
}
