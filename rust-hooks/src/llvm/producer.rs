//! Says so when input that cannot be read is from another version of LLVM or MLIR.

use super::version::NEWER_SYNTAX;

const OURS: &str = env!("LLVM_MAJOR");

/// A sentence to follow a reader's error, or nothing. `project` is `LLVM` or `MLIR`, and `producer`
/// is what bitcode or bytecode says of its writer, such as `LLVM23.1.4`.
pub fn version_hint(project: &str, producer: &str, text: &[u8]) -> String {
    let version = producer.strip_prefix(project).unwrap_or_default();
    let major: Option<u32> = version.split('.').next().and_then(|it| it.parse().ok());
    let ours: u32 = OURS.parse().expect("it is a number");
    let origin = match major {
        Some(major) if major > ours => format!("a newer {project}, {major}"),
        // LLVM reads all older bitcode, but MLIR's operations change.
        Some(major) if major < ours && project == "MLIR" => format!("an older MLIR, {major}"),
        None if has_newer_syntax(text) => format!("a newer {project}"),
        _ => return String::new(),
    };
    format!(
        ". The input seems to come from {origin}{}",
        version_advice(project)
    )
}

/// The same for one of LLVM's readers, whose `message` may show that it has met an unknown word.
pub fn reader_hint(message: &str, producer: &str, text: &[u8]) -> String {
    let hint = version_hint("LLVM", producer, text);
    let is_unknown_word = [
        "unterminated attribute group",
        "invalid field",
        "expected metadata type",
    ]
    .iter()
    .any(|it| message.starts_with(it));
    // Producers that write this triple follow LLVM's main branch.
    let is_from_main = || String::from_utf8_lossy(text).contains("triple = \"amdgpu");
    if hint.is_empty() && (is_unknown_word || message.starts_with("expected") && is_from_main()) {
        return may_be_newer();
    }
    hint
}

/// The same, where a slip of the pen would look alike.
pub fn may_be_newer() -> String {
    format!(
        ". The input may come from a newer LLVM{}",
        version_advice("LLVM")
    )
}

/// The end of such a sentence.
pub fn version_advice(project: &str) -> String {
    format!(
        ", and this build reads {project} {OURS}. Build mlir-hsaco against the input's version, or \
         write the input with {project} {OURS}"
    )
}

fn has_newer_syntax(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    NEWER_SYNTAX.iter().any(|piece| text.contains(piece))
}
