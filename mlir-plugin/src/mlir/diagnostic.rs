//! Diagnostics at MLIR's locations.

use super::{
    bridge::{self, CapturedDiagnostic, FilePosition, Sink, Text, collect},
    handles::{Context, Location},
};
use mlir_hsaco_core::{Diagnostic, Error, Severity};

/// A diagnostic and its location.
#[derive(Clone, PartialEq)]
pub struct Located<'c> {
    pub location: Location<'c>,
    pub diagnostic: Diagnostic,
}

impl<'c> Location<'c> {
    pub fn diagnose(self, diagnostic: Diagnostic) -> Located<'c> {
        Located {
            location: self,
            diagnostic,
        }
    }

    pub fn diagnose_all(self, diagnostics: &[Diagnostic]) -> Vec<Located<'c>> {
        let locate = |diagnostic: &Diagnostic| self.diagnose(diagnostic.clone());
        diagnostics.iter().map(locate).collect()
    }

    pub fn error(self, message: impl Into<String>) -> Located<'c> {
        self.diagnose(Diagnostic::error(message))
    }
}

impl Located<'_> {
    pub fn is_error(&self) -> bool {
        self.diagnostic.severity() == Severity::Error
    }

    /// Hands it to the context's diagnostic handlers.
    pub fn emit(&self) {
        let message = Text::new(self.diagnostic.message());
        // SAFETY: the location's context is alive, and locks its handlers. The message is copied.
        unsafe { bridge::mlirHsacoEmitDiagnostic(self.location, self.is_error(), message) }
    }

    /// The diagnostic with its file position, which outlives the context.
    pub fn detach(&self) -> Diagnostic {
        // SAFETY: a location is immutable, and this one is alive.
        let query =
            |sink: Sink<_>| unsafe { bridge::mlirHsacoFindFilePosition(self.location, sink) };
        let at_position = |position: &FilePosition| {
            let file = position.file.to_string_lossy();
            self.diagnostic
                .clone()
                .at_file(file, position.line, position.column)
        };
        collect(query, at_position)
            .pop()
            .unwrap_or_else(|| self.diagnostic.clone())
    }

    /// One error that has all of the diagnostics, if any of them is an error.
    pub fn to_error(diagnostics: &[Self]) -> Option<Error> {
        Error::check(diagnostics.iter().map(Self::detach).collect()).err()
    }
}

impl<'c> Context<'c> {
    /// Runs `work`, and takes the diagnostics that MLIR emits on this thread meanwhile.
    pub(super) fn capture_diagnostics<T>(self, work: impl FnOnce() -> T) -> (T, Vec<Located<'c>>) {
        // SAFETY: the context is alive, and locks its handlers.
        let capture = unsafe { bridge::mlirHsacoBeginCapture(self) };
        let result = work();
        // SAFETY: this ends the capture above, once. Its locations are the context's.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoEndCapture(capture, sink) };
        let diagnostics = collect(query, |captured: &CapturedDiagnostic| {
            let message = captured.message.to_string_lossy();
            if captured.is_error {
                captured.location.error(message)
            } else {
                captured.location.diagnose(Diagnostic::warning(message))
            }
        });
        (result, diagnostics)
    }
}
