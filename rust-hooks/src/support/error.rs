//! Failures.

use super::{Diagnostic, Severity};
use std::{fmt, io};

/// The result of anything that can fail with diagnostics.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure: at least one error, with the warnings that came before it.
#[derive(Clone)]
pub struct Error {
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// Whether a call into C++ was abandoned half way.
    pub(crate) crashed: bool,
}

impl Error {
    /// A failure with one message.
    pub fn new(message: impl Into<String>) -> Self {
        Diagnostic::error(message).into()
    }

    /// The errors and warnings, in a stable order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    #[doc(hidden)]
    pub fn crash(message: String) -> Self {
        Self {
            crashed: true,
            ..Self::new(message)
        }
    }

    /// Fails if any of the diagnostics is an error.
    #[doc(hidden)]
    pub fn check(diagnostics: Vec<Diagnostic>) -> Result<Vec<Diagnostic>> {
        if diagnostics.iter().any(Diagnostic::is_error) {
            return Err(Self {
                diagnostics,
                crashed: false,
            });
        }
        Ok(diagnostics)
    }

    /// Puts `context` before each error's message.
    pub(crate) fn within(mut self, context: &str) -> Self {
        for diagnostic in &mut self.diagnostics {
            if diagnostic.is_error() {
                diagnostic.message = format!("{context}: {}", diagnostic.message);
            }
        }
        self
    }

    /// Puts the warnings that came before it first.
    pub(crate) fn after(mut self, warnings: &[Diagnostic]) -> Self {
        self.diagnostics.splice(..0, warnings.iter().cloned());
        self
    }
}

impl From<Diagnostic> for Error {
    fn from(mut diagnostic: Diagnostic) -> Self {
        diagnostic.severity = Severity::Error;
        Self {
            diagnostics: vec![diagnostic],
            crashed: false,
        }
    }
}

macro_rules! from_message {
    ($($source:ty),*) => {$(
        impl From<$source> for Error {
            fn from(source: $source) -> Self {
                Self::new(source.to_string())
            }
        }
    )*};
}

from_message!(
    &str,
    String,
    io::Error,
    Box<dyn std::error::Error + Send + Sync>
);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<_> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        formatter.write_str(&lines.join("\n"))
    }
}

// `main` and `unwrap` show this form, so it is the readable one.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}
