//! Turns `hipError_t` into causes and cures.

use std::ffi::{CStr, c_char, c_int};

use crate::error::Error;
use crate::settings::{HIP_LIBRARY, POOL_RELEASE_THRESHOLD};

const SUCCESS: c_int = 0;
const OUT_OF_MEMORY: c_int = 2;
const ILLEGAL_STATE: c_int = 401;
const ILLEGAL_ADDRESS: c_int = 700;
const LAUNCH_FAILURE: c_int = 719;
const NOT_SUPPORTED: c_int = 801;

pub type Status = Result<(), Failure>;

pub enum Failure {
    /// The library does not export the function.
    Missing(&'static str),
    Returned {
        function: &'static str,
        status: c_int,
        status_name: String,
    },
}

impl Failure {
    pub fn out_of_memory(function: &'static str) -> Self {
        Self::Returned {
            function,
            status: OUT_OF_MEMORY,
            status_name: "a null pointer".into(),
        }
    }

    /// What a launch returns when HIP has accepted it, and then cannot dispatch it.
    pub fn is_illegal_state(&self) -> bool {
        matches!(self, Self::Returned { status, .. } if *status == ILLEGAL_STATE)
    }

    pub fn is_not_supported(&self) -> bool {
        matches!(self, Self::Returned { status, .. } if *status == NOT_SUPPORTED)
    }
}

/// The type of `hipGetErrorName`.
pub type GetErrorName = unsafe extern "C" fn(c_int) -> *const c_char;

/// Turns what `function` returned into a result.
pub fn check(function: &'static str, status: c_int, get_name: Option<GetErrorName>) -> Status {
    if status == SUCCESS {
        return Ok(());
    }
    let mut name = "an error".into();
    if let Some(get_name) = get_name {
        // SAFETY: `hipGetErrorName` takes any number.
        let text = unsafe { get_name(status) };
        if !text.is_null() {
            // SAFETY: it returns a static C string.
            name = unsafe { CStr::from_ptr(text) }.to_string_lossy();
        }
    }
    Err(Failure::Returned {
        function,
        status,
        status_name: format!("{name} ({status})"),
    })
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Missing(function) => Error::new(
                format!("the HIP library has no {function}"),
                format!("Install HIP 5 or later, or set {HIP_LIBRARY} to its libamdhip64.so"),
            ),
            Failure::Returned {
                function,
                status,
                status_name,
            } => Error::new(format!("{function} returned {status_name}"), cure(status)),
        }
    }
}

fn cure(status: c_int) -> String {
    match status {
        OUT_OF_MEMORY => {
            format!("Use smaller buffers, free them sooner, or lower {POOL_RELEASE_THRESHOLD}")
        }
        ILLEGAL_ADDRESS | LAUNCH_FAILURE => {
            "A kernel has faulted: check its indices, and that the device can reach its buffers"
                .into()
        }
        _ => "Run again with AMD_LOG_LEVEL=3 to see HIP's reason".into(),
    }
}
