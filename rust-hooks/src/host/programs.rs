//! Child processes. Only the search for a GPU starts one.

use std::{
    path::Path,
    process::{Command, Stdio},
};

/// What a program prints, if it can be started.
pub fn output_of(program: &Path) -> Option<String> {
    let output = Command::new(program).stdin(Stdio::null()).output().ok()?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}
