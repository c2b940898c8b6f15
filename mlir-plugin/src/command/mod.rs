//! The `mlir-hsaco` command.

// Each module imports only from those below it.

mod commands;

mod output;

mod display;

mod arguments;
mod source;

use arguments::{Action, CacheAction};
use commands::{compile, inspect, status};
use display::diagnostics;
use mlir_hsaco::{Result, internal::catch_panic};
use source::Source;
use std::{process::ExitCode, thread};

/// MLIR prints and frees nested operations by recursion.
const STACK_BYTES: usize = 256 << 20;

fn main() -> ExitCode {
    let builder = thread::Builder::new().stack_size(STACK_BYTES);
    match builder.spawn(run_and_report) {
        Ok(worker) => worker.join().unwrap_or(ExitCode::FAILURE),
        Err(_) => run_and_report(),
    }
}

fn run_and_report() -> ExitCode {
    let mut source = None;
    match catch_panic(|| run(&mut source)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            diagnostics::show(error.diagnostics(), source.as_ref());
            ExitCode::FAILURE
        }
    }
}

/// Leaves what it compiles in `source`, for an error to quote.
fn run(source: &mut Option<Source>) -> Result<()> {
    match arguments::parse()? {
        Action::Compile(command) => {
            let source = source.insert(Source::read(&command.input)?);
            compile::run(&command, source)
        }
        Action::Inspect(command) => inspect::run(&command, &Source::read(&command.file)?),
        Action::Info(options) => status::show_info(&options),
        Action::Cache(CacheAction::Show, options) => status::show_cache(&options),
        Action::Cache(CacheAction::Clear, options) => status::clear_cache(&options),
    }
}
