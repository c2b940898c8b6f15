//! The input file.

use crate::document::MAX_BYTES;
use encoding_rs_io::DecodeReaderBytesBuilder;
use mlir_hsaco_core::Result;
use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

pub struct Source {
    pub name: String,
    /// None for standard input.
    pub path: Option<PathBuf>,
    pub bytes: Vec<u8>,
}

impl Source {
    /// `-` stands for standard input.
    pub fn read(path: &Path) -> Result<Self> {
        let path = (path != Path::new("-")).then(|| path.to_owned());
        let (name, bytes) = match &path {
            Some(path) => (
                path.display().to_string(),
                File::open(path).and_then(decode),
            ),
            None => ("<stdin>".into(), decode(io::stdin())),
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
}

/// UTF-16 text that has a byte-order mark comes as UTF-8. Other bytes come as they are.
fn decode(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut limited = reader.take(MAX_BYTES as u64 + 1);
    let mut bytes = Vec::new();
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .build(&mut limited)
        .read_to_end(&mut bytes)?;
    if limited.limit() == 0 {
        let message = format!("it is larger than the limit of {} MiB", MAX_BYTES >> 20);
        return Err(io::Error::other(message));
    }
    Ok(bytes)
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
