//! The input file, and what language it is in.

use encoding_rs_io::DecodeReaderBytesBuilder;
use mlir_hsaco::{Result, internal::MAX_BYTES};
use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

const ELF_MAGIC: &[u8] = b"\x7FELF";
const BUNDLE_MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
const MLIR_BYTECODE_MAGIC: &[u8] = b"ML\xEFR";
const LLVM_BITCODE_MAGIC: &[u8] = b"BC\xC0\xDE";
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

pub struct Source {
    pub name: String,
    /// None for standard input.
    pub path: Option<PathBuf>,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy)]
pub enum Language {
    Mlir,
    Llvm,
}

impl Source {
    /// `-` stands for standard input.
    pub fn read(path: &Path) -> Result<Self> {
        let (name, path, bytes) = if path == Path::new("-") {
            ("<stdin>".into(), None, decode(io::stdin()))
        } else {
            (
                path.display().to_string(),
                Some(path.into()),
                read_file(path),
            )
        };
        let mut bytes = bytes.map_err(|error| format!("cannot read '{name}': {error}"))?;
        replace_lone_carriage_returns(&mut bytes);
        Ok(Self { name, path, bytes })
    }

    /// The file's name without its folder and extension.
    pub fn stem(&self) -> String {
        let stem = self.path.as_deref().and_then(Path::file_stem);
        stem.map_or("stdin".into(), |stem| stem.to_string_lossy().into_owned())
    }

    /// By its first bytes, then by its extension, then by its first words.
    pub fn language(&self) -> Result<Language> {
        let has_magic = |magic| self.bytes.starts_with(magic);
        if has_magic(ELF_MAGIC) || has_magic(BUNDLE_MAGIC) {
            let name = &self.name;
            let message =
                format!("'{name}' is compiled already. `mlir-hsaco inspect` shows a code object");
            return Err(message.into());
        }
        if has_magic(MLIR_BYTECODE_MAGIC) {
            return Ok(Language::Mlir);
        }
        if has_magic(LLVM_BITCODE_MAGIC) || has_magic(LLVM_WRAPPER_MAGIC) {
            return Ok(Language::Llvm);
        }
        let extension = self.path.as_deref().and_then(Path::extension);
        match extension.unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("mlir" | "mlirbc") => Ok(Language::Mlir),
            Some("ll" | "bc") => Ok(Language::Llvm),
            _ => Ok(language_of_text(&self.bytes)),
        }
    }
}

fn language_of_text(text: &[u8]) -> Language {
    let mut lines = text.trim_ascii_start().split(|&byte| byte == b'\n');
    let first_line = String::from_utf8_lossy(lines.next().unwrap_or_default());
    let has_llvm_opening = LLVM_OPENINGS
        .iter()
        .any(|opening| first_line.starts_with(opening));
    if has_llvm_opening || first_line.contains(" = type ") {
        Language::Llvm
    } else {
        Language::Mlir
    }
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES as u64 {
        return Err(too_large());
    }
    decode(file)
}

/// Text that has a byte-order mark comes as UTF-8 without it. Other bytes come as they are.
fn decode(reader: impl Read) -> io::Result<Vec<u8>> {
    // A pipe or a device has no size to check beforehand.
    let mut limited = reader.take(MAX_BYTES as u64 + 1);
    let mut bytes = Vec::new();
    DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .utf8_passthru(true)
        .build(&mut limited)
        .read_to_end(&mut bytes)?;
    if limited.limit() == 0 {
        return Err(too_large());
    }
    Ok(bytes)
}

fn too_large() -> io::Error {
    let limit = MAX_BYTES >> 20;
    io::Error::other(format!("it is larger than the limit of {limit} MiB"))
}

/// In text whose lines end with CR alone, a comment would never end.
fn replace_lone_carriage_returns(bytes: &mut [u8]) {
    let is_binary = bytes.contains(&0);
    if is_binary || bytes.contains(&b'\n') {
        return;
    }
    for byte in bytes {
        if *byte == b'\r' {
            *byte = b'\n';
        }
    }
}
