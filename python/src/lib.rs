//! `mlir_hsaco._native`. The package's Python modules give it its public face, and `_native.pyi`
//! its types.

// Each module imports only from those below it.

mod compiler;

mod hooks;

mod code_object;
mod inspect;
mod job;

mod diagnostics;

#[pyo3::pymodule]
mod _native {
    use mlir_hsaco::{Options, internal::OptionKind};
    use pyo3::prelude::*;
    use std::ffi::OsString;

    #[pymodule_export]
    use super::{
        code_object::CodeObject,
        compiler::Compiler,
        inspect::{bundle, inspect, table},
        job::Job,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Each option's name, and whether each value adds to a list.
    #[pyfunction]
    fn options() -> Vec<(&'static str, bool)> {
        let is_list = |kind| matches!(kind, OptionKind::List | OptionKind::Settings);
        Options::ALL
            .iter()
            .filter(|it| !it.is_for_pass_alone())
            .map(|it| (it.name, is_list(it.kind)))
            .collect()
    }

    #[pyfunction]
    fn run_command(python: Python, words: Vec<OsString>) -> u8 {
        python.detach(|| mlir_hsaco::internal::run_command(words))
    }
}
