//! Errors and warnings, and what they point at.

use serde::{Deserialize, Serialize};
use std::fmt;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Severity {
    /// There is a code object, but something about it deserves a look.
    Warning,
    /// There is no code object.
    Error,
    /// One of another diagnostic's [notes](Diagnostic::notes).
    Note,
}

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Diagnostic {
    pub(super) severity: Severity,
    pub(crate) message: String,
    pub(crate) symbol: Option<String>,
    pub(crate) instruction: Option<usize>,
    /// What the instruction looks like, until its place in the input is known.
    pub(crate) shape: Option<String>,
    position: Option<(u32, u32)>,
    file: Option<String>,
    #[serde(default)]
    pub(crate) notes: Vec<Diagnostic>,
}

impl Diagnostic {
    fn new(severity: Severity, message: String) -> Self {
        Self {
            severity,
            message,
            symbol: None,
            instruction: None,
            shape: None,
            position: None,
            file: None,
            notes: Vec::new(),
        }
    }

    /// An error about the whole module.
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message.into())
    }

    /// A warning about the whole module.
    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message.into())
    }

    /// What a hook in another language emits.
    #[doc(hidden)]
    pub fn from_hook(is_error: bool, message: String, symbol: Option<String>) -> Self {
        let new = if is_error { Self::error } else { Self::warning };
        Self {
            symbol,
            ..new(message)
        }
    }

    pub(crate) fn note(message: String) -> Self {
        Self::new(Severity::Note, message)
    }

    #[doc(hidden)]
    pub fn with_note(mut self, message: String, file: &str, position: (u32, u32)) -> Self {
        self.notes
            .push(Self::note(message).at_file(file, Some(position)));
        self
    }

    /// Points it at the function or variable of that name.
    pub fn at_symbol(mut self, name: impl Into<String>) -> Self {
        self.symbol = Some(name.into());
        self
    }

    pub(crate) fn at_position(mut self, line: i32, column: i32) -> Self {
        self.position = (line > 0).then_some((line as u32, column as u32));
        self
    }

    #[doc(hidden)]
    pub fn at_file(mut self, file: &str, position: Option<(u32, u32)>) -> Self {
        (self.file, self.position) = (Some(file.into()), position);
        self
    }

    /// How serious it is.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// What is wrong and what to do.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The function or variable that it is about.
    pub fn symbol(&self) -> Option<&str> {
        self.symbol.as_deref()
    }

    /// Which of that function's instructions it is about, counted from zero in the input.
    pub fn instruction(&self) -> Option<usize> {
        self.instruction
    }

    /// The line and column of the MLIR operation, or in the input's text, counted from one.
    pub fn position(&self) -> Option<(u32, u32)> {
        self.position
    }

    /// The file that the MLIR operation's location names, or the input's name.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// Other places that explain it, each with a file and a position.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }

    /// Its own line of text, without its notes.
    #[doc(hidden)]
    pub fn headline(&self) -> String {
        let mut place = String::new();
        if let Some(file) = &self.file {
            place += &format!("{file}:");
        }
        if let Some((line, column)) = self.position {
            place += &format!("{line}:{column}:");
        }
        if !place.is_empty() {
            place += " ";
        }
        let severity = match self.severity {
            Severity::Warning => "warning",
            Severity::Error => "error",
            Severity::Note => "note",
        };
        format!("{place}{severity}: {}", self.message)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.headline())?;
        for note in &self.notes {
            write!(formatter, "\n{note}")?;
        }
        Ok(())
    }
}
