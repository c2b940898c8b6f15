//! Diagnostics at MLIR's locations.

use super::{
    bridge::{self, CapturedDiagnostic, FilePosition, Note, Sink, Text, collect},
    handles::{Context, Location},
};
use mlir_hsaco_core::{Diagnostic, Severity};

/// A diagnostic and its location.
#[derive(Clone, PartialEq, Eq, Hash)]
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

    /// The first file, line and column in it.
    pub fn position(self) -> Option<(String, u32, u32)> {
        // SAFETY: a location is immutable, and this one is alive.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoFindFilePosition(self, sink) };
        collect(query, |it: &FilePosition| {
            (it.file.to_string_lossy(), it.line, it.column)
        })
        .pop()
    }

    /// The name in `loc("name")`.
    pub fn name(self) -> Option<String> {
        // SAFETY: a location is immutable, and this one is alive.
        let name = unsafe { bridge::mlirHsacoNameInLocation(self) }.to_string_lossy();
        (!name.is_empty()).then_some(name)
    }
}

impl Located<'_> {
    pub fn is_error(&self) -> bool {
        self.diagnostic.severity() == Severity::Error
    }

    /// The same, for as long as its context lives.
    pub fn keep_in<'c>(self, context: Context<'c>) -> Located<'c> {
        context.keep(self.location).diagnose(self.diagnostic)
    }

    /// Hands it to the context's diagnostic handlers.
    pub fn emit(&self) {
        let message = Text::new(self.diagnostic.message());
        let notes: Vec<_> = self.diagnostic.notes().iter().map(note).collect();
        let (location, is_error) = (self.location, self.is_error());
        // SAFETY: the location's context is alive, and locks its handlers. The texts are copied,
        // and the pointer and the count are one vector's.
        unsafe {
            bridge::mlirHsacoEmitDiagnostic(
                location,
                is_error,
                message,
                notes.as_ptr(),
                notes.len(),
            )
        }
    }

    /// The diagnostic with its file position, which outlives the context.
    pub fn detach(&self) -> Diagnostic {
        let diagnostic = self.diagnostic.clone();
        match self.location.position() {
            Some((file, line, column)) => diagnostic.at_file(&file, Some((line, column))),
            None => diagnostic,
        }
    }
}

fn note(note: &Diagnostic) -> Note<'_> {
    let (line, column) = note.position().unwrap_or_default();
    let file = Text::new(note.file().unwrap_or_default());
    Note {
        position: FilePosition { file, line, column },
        message: Text::new(note.message()),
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
