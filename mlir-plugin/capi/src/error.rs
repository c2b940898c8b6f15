//! `MlirHsacoError`, and the diagnostics that hooks emit.

use crate::text::{Text, for_c};
use hsaco::Diagnostic;
use std::ffi::{CString, c_char, c_int};

pub struct Error {
    pub inner: hsaco::Error,
    message: CString,
}

/// NULL on success.
pub type Status = Option<Box<Error>>;

/// Runs `work`, so that neither its error nor its panic goes further than a value.
pub fn status(work: impl FnOnce() -> hsaco::Result<()>) -> Status {
    let inner = hsaco::internal::catch_panic(work).err()?;
    let message = for_c(&inner.to_string());
    Some(Box::new(Error { inner, message }))
}

/// `severity` is an `MlirHsacoSeverity`.
pub fn diagnostic(severity: c_int, message: Text, symbol: Option<String>) -> Diagnostic {
    Diagnostic::from_hook(severity != 0, message.owned(), symbol)
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoErrorCreate(message: Text) -> Status {
    status(|| Err(message.owned().into()))
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoErrorMessage(error: Option<&Error>) -> *const c_char {
    error.map_or(c"", |error| &error.message).as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoErrorDestroy(_: Status) {}
