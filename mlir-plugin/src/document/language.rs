//! What language an input is in.

use mlir_hsaco_core::Result;
use std::path::Path;

const ELF_MAGIC: &[u8] = b"\x7FELF";
const BUNDLE_MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
const COMPRESSED_BUNDLE_MAGIC: &[u8] = b"CCOB";
pub(super) const MLIR_BYTECODE_MAGIC: &[u8] = b"ML\xEFR";
pub(super) const LLVM_BITCODE_MAGIC: &[u8] = b"BC\xC0\xDE";
const LLVM_WRAPPER_MAGIC: &[u8] = b"\xDE\xC0\x17\x0B";

/// How LLVM text may start, and MLIR text may not.
const LLVM_OPENINGS: [&str; 9] = [
    ";",
    "define ",
    "declare ",
    "target ",
    "source_filename",
    "attributes ",
    "module asm",
    "@",
    "$",
];

/// Assembly text that makes a code object has a line that starts with one of these.
const ISA_DIRECTIVES: [&str; 3] = [".amdgcn_target", ".amdhsa_kernel", ".amdgpu_metadata"];

/// The languages that can be compiled.
#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    /// Text or bytecode.
    Mlir,
    /// Text or bitcode.
    Llvm,
    /// Assembly text.
    Isa,
}

impl Language {
    /// By the first bytes, then by the name's extension, then by the words.
    pub fn detect(name: &str, bytes: &[u8]) -> Result<Self> {
        let has_magic = |magic| bytes.starts_with(magic);
        if has_magic(ELF_MAGIC) || has_magic(BUNDLE_MAGIC) || has_magic(COMPRESSED_BUNDLE_MAGIC) {
            let message =
                format!("'{name}' is compiled already. `mlir-hsaco inspect` shows a code object");
            return Err(message.into());
        }
        if has_magic(MLIR_BYTECODE_MAGIC) {
            return Ok(Self::Mlir);
        }
        if has_magic(LLVM_BITCODE_MAGIC) || has_magic(LLVM_WRAPPER_MAGIC) {
            return Ok(Self::Llvm);
        }
        let extension = Path::new(name).extension().unwrap_or_default();
        Ok(match extension.to_ascii_lowercase().to_str() {
            Some("mlir" | "mlirbc") => Self::Mlir,
            Some("ll" | "bc") => Self::Llvm,
            Some("s" | "asm" | "amdgcn") => Self::Isa,
            _ => Self::of_text(&String::from_utf8_lossy(bytes)),
        })
    }

    fn of_text(text: &str) -> Self {
        let text = text.trim_start();
        let starts_with_any =
            |line: &str, starts: &[&str]| starts.iter().any(|it| line.trim_start().starts_with(it));
        let first_line = text.lines().next().unwrap_or_default();
        if text.starts_with('.') || text.lines().any(|it| starts_with_any(it, &ISA_DIRECTIVES)) {
            Self::Isa
        } else if starts_with_any(first_line, &LLVM_OPENINGS) || first_line.contains(" = type ") {
            Self::Llvm
        } else {
            Self::Mlir
        }
    }
}
