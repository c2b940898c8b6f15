//! Standard output and standard error, whose readers may be gone.

use mlir_hsaco_core::Result;
use std::io::{self, Write};

/// Writes to standard output. A reader that has had enough is no error.
pub fn print(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write to standard output: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Writes to standard error, if that can be written to.
pub fn eprint(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}
