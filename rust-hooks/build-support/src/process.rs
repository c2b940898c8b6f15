//! Running programs, and ending the build.

use std::{
    ffi::OsStr,
    path::Path,
    process::{self, Command},
};

/// What a program prints. It must succeed.
pub fn output_of(program: &Path, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> String {
    run(Command::new(program).args(arguments))
}

/// The same, for a command that is ready.
pub fn run(command: &mut Command) -> String {
    match command.output() {
        Ok(output) if output.status.success() => {
            String::from_utf8_lossy(&output.stdout).trim().to_owned()
        }
        failure => panic!("{command:?} failed: {failure:?}"),
    }
}

/// Fails the build with this message alone, and no panic's noise around it.
pub fn stop(message: &str) -> ! {
    println!("cargo::error={message}");
    process::exit(0)
}
