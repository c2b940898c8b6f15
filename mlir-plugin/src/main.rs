//! The `mlir-hsaco` command. It is in the library, so that the Python package has it too.

use std::{env, process::ExitCode};

fn main() -> ExitCode {
    mlir_hsaco::internal::run_command(env::args_os().collect()).into()
}
