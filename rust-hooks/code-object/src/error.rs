//! The one way in which reading fails.

use std::fmt::{self, Display};

/// A value, or why the bytes are not a code object.
pub type Result<T> = std::result::Result<T, Error>;

/// Why some bytes are not a code object.
#[derive(Clone, Debug)]
pub struct Error {
    reason: String,
}

impl Error {
    /// `reason` completes the sentence "not a valid AMDGPU code object: ".
    pub fn new(reason: impl Display) -> Self {
        Self {
            reason: reason.to_string(),
        }
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "not a valid AMDGPU code object: {}", self.reason)
    }
}

impl std::error::Error for Error {}

impl From<object::Error> for Error {
    fn from(error: object::Error) -> Self {
        Self::new(error)
    }
}
