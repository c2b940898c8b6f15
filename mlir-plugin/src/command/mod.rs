//! The `mlir-hsaco` command.

// Each module imports only from those below it.

mod actions;

mod output;

mod display;

mod arguments;
mod heap;
mod source;

use actions::{compile, inspect, status};
use arguments::{Action, CacheAction};
use display::diagnostics;
use mlir_hsaco_core::{Result, internal::catch_panic};
use source::Source;
use std::{ffi::OsString, thread};

pub use display::table::render as resource_table;

/// MLIR prints and frees nested operations by recursion.
const STACK_BYTES: usize = 256 << 20;

/// Runs a command line, whose first word is the program's name, and returns the exit status.
pub fn run_command(words: Vec<OsString>) -> u8 {
    let run = || run_and_report(&words);
    let builder = thread::Builder::new().stack_size(STACK_BYTES);
    thread::scope(|scope| match builder.spawn_scoped(scope, run) {
        Ok(worker) => worker.join().unwrap_or(1),
        Err(_) => run(),
    })
}

fn run_and_report(words: &[OsString]) -> u8 {
    heap::prepare();
    let mut source = None;
    match catch_panic(|| run(words, &mut source)) {
        Ok(()) => 0,
        Err(error) => {
            diagnostics::show(error.diagnostics(), source.as_ref());
            1
        }
    }
}

/// Leaves what it compiles in `source`, for an error to quote.
fn run(words: &[OsString], source: &mut Option<Source>) -> Result<()> {
    match arguments::parse(words)? {
        Action::Compile(command) => {
            let source = source.insert(Source::read(&command.input)?);
            compile::run(&command, source)
        }
        Action::Inspect(command) => inspect::run(&command),
        Action::Info(options) => status::show_info(&options),
        Action::Chips => status::show_chips(),
        Action::Licenses => status::show_licenses(),
        Action::Cache(CacheAction::Show, options) => status::show_cache(&options),
        Action::Cache(CacheAction::Clear, options) => status::clear_cache(&options),
    }
}
