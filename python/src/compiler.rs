//! Compiling without the GIL, and with an ear for Ctrl-C.

use crate::{code_object::CodeObject, diagnostics::to_exception, hooks::PythonHooks};
use mlir_hsaco::{
    Options,
    internal::{Interrupt, Language, Request},
};
use pyo3::{exceptions::PyValueError, prelude::*};
use std::sync::{Arc, OnceLock};

#[pyclass(frozen)]
pub struct Compiler(mlir_hsaco::Compiler);

#[pymethods]
impl Compiler {
    #[new]
    fn new(settings: Vec<(String, String)>) -> PyResult<Self> {
        let mut options = Options::new();
        for (name, text) in settings {
            let outcome = options.set(&name, &text);
            outcome.map_err(|error| {
                PyValueError::new_err(error.diagnostics()[0].message().to_owned())
            })?;
        }
        Ok(Self(mlir_hsaco::Compiler::new(options)))
    }

    fn with_listings(&self) -> Self {
        Self(
            self.0
                .with_options(self.0.options().clone())
                .with_listings(),
        )
    }

    fn compile(
        &self,
        python: Python,
        name: &str,
        source: &[u8],
        language: Option<&str>,
        hooks: Option<(Py<PyAny>, Vec<String>, Option<String>)>,
    ) -> PyResult<Vec<CodeObject>> {
        let language = language.map(language_named).transpose()?;
        let hooks = hooks.map(|(run, names, cache_key)| PythonHooks {
            run,
            names,
            cache_key,
        });
        let raised = Arc::new(OnceLock::new());
        let compiler = self.0.for_call(hooks, on_signals(raised.clone()));
        let compile = || {
            Request {
                language,
                ..Request::default()
            }
            .compile(&compiler, name, source)
        };
        let outcome = python.detach(compile);
        if let Some(exception) = raised.get() {
            return Err(exception.clone_ref(python));
        }
        let objects = outcome
            .map_err(|error| to_exception(python, &error))?
            .objects;
        Ok(objects
            .into_iter()
            .map(|it| CodeObject(it.into()))
            .collect())
    }

    /// The hits in memory and on disk, the misses, and the seconds saved.
    fn cache_statistics(&self, python: Python) -> (u64, u64, u64, f64) {
        let counts = python.detach(|| self.0.cache_statistics());
        (
            counts.memory_hits,
            counts.disk_hits,
            counts.misses,
            counts.time_saved.as_secs_f64(),
        )
    }
}

fn language_named(name: &str) -> PyResult<Language> {
    match name {
        "mlir" => Ok(Language::Mlir),
        "llvm" => Ok(Language::Llvm),
        "isa" => Ok(Language::Isa),
        _ => Err(PyValueError::new_err(format!(
            "language is '{name}', but must be mlir, llvm or isa"
        ))),
    }
}

/// Runs Python's signal handlers, and stops if one raises an exception.
fn on_signals(raised: Arc<OnceLock<PyErr>>) -> Interrupt {
    Interrupt::new(move || {
        if let Some(Err(exception)) = Python::try_attach(|python| python.check_signals()) {
            _ = raised.set(exception);
        }
        raised.get().is_some()
    })
}
