//! Calls into C++ that may end in a fatal error or a crash.

use super::Interrupt;
use crate::support::{
    Diagnostic, Error,
    ffi::{Sink, strings},
};
use std::{ffi::c_void, fmt, mem, ptr};

unsafe extern "C" {
    fn mlirHsacoGuard(
        function: unsafe extern "C" fn(*mut c_void),
        argument: *mut c_void,
        catch_crashes: bool,
        must_stop: Option<unsafe extern "C" fn(*const c_void) -> bool>,
        interrupt: *const c_void,
        failure: Sink,
    );
}

/// The guard asks this on the host's stack, while the call is paused.
unsafe extern "C" fn must_stop(interrupt: *const c_void) -> bool {
    // SAFETY: it is the argument of `run_until`, which has not returned.
    unsafe { &*interrupt.cast::<Interrupt>() }.check().is_err()
}

/// Why LLVM did not do what it was asked.
#[derive(Debug, Default)]
pub struct Failure {
    pub(crate) reason: String,
    /// The function that LLVM was working on, if that is known.
    pub(crate) function: Option<String>,
}

impl Failure {
    pub(crate) fn new(reason: impl Into<String>) -> Self {
        Self {
            reason: reason.into(),
            function: None,
        }
    }

    pub(crate) fn is_out_of_memory(&self) -> bool {
        self.reason == "LLVM ran out of memory"
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.reason)
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        let mut diagnostic = Diagnostic::error(failure.reason);
        diagnostic.symbol = failure.function;
        diagnostic.into()
    }
}

/// Makes a call into C++ fail instead of ending the process.
#[derive(Clone, Copy)]
pub struct Guard {
    /// Whether to catch signals too, and not only LLVM's fatal errors.
    pub catch_crashes: bool,
}

impl Guard {
    /// Calls `function(request)`. After a failure, whatever the call could reach is in an unknown
    /// state and must be leaked.
    ///
    /// # Safety
    /// The call itself must be sound, and must not call back into Rust: recovery jumps over its
    /// frames.
    pub unsafe fn run<T>(
        self,
        function: unsafe extern "C" fn(*mut T),
        request: *mut T,
    ) -> Result<(), Failure> {
        // SAFETY: the caller's promise.
        unsafe { self.run_until(&Interrupt::default(), function, request) }
    }

    /// The same, for a call that can end early. It then returns as if it had succeeded.
    ///
    /// # Safety
    /// As for [`run`](Self::run).
    pub(crate) unsafe fn run_until<T>(
        self,
        interrupt: &Interrupt,
        function: unsafe extern "C" fn(*mut T),
        request: *mut T,
    ) -> Result<(), Failure> {
        // SAFETY: the two types differ only in what the pointer points to.
        let function: unsafe extern "C" fn(*mut c_void) = unsafe { mem::transmute(function) };
        // SAFETY: the caller's promise.
        let failure = strings(|sink| unsafe {
            mlirHsacoGuard(
                function,
                request.cast(),
                self.catch_crashes,
                interrupt.can_stop().then_some(must_stop),
                ptr::from_ref(interrupt).cast(),
                sink,
            );
        });
        let Some(reason) = failure.first() else {
            return Ok(());
        };
        Err(Failure {
            reason: reason.trim_end().to_owned(),
            function: failure.get(1).and_then(|activity| function_in(activity)),
        })
    }
}

/// Reads LLVM's `Running pass 'PASS' on function '@NAME'`.
pub fn function_in(activity: &str) -> Option<String> {
    let (_, name) = activity.split_once("on function '@")?;
    Some(
        name.trim_end()
            .trim_end_matches('\'')
            .trim_matches('"')
            .into(),
    )
}
