//! Every environment variable that the runtime reads.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use crate::error::{Error, Result};

pub const HIP_LIBRARY: &str = "MLIR_HSACO_HIP_LIBRARY";
pub const POOL_RELEASE_THRESHOLD: &str = "MLIR_HSACO_POOL_RELEASE_THRESHOLD";
pub const PROFILE: &str = "MLIR_HSACO_PROFILE";
pub const ROCM_PATH: &str = "ROCM_PATH";
pub const STACK_SIZE: &str = "MLIR_HSACO_STACK_SIZE";

const DEFAULT_RELEASE_THRESHOLD: u64 = 128 << 20;
const DEFAULT_TRACE: &str = "mlir-hsaco-trace.json";

pub struct Settings {
    pub hip_library: Option<PathBuf>,
    pub rocm_path: Option<PathBuf>,
    pub pool_release_threshold: u64,
    /// The bytes of a dynamic stack, for each thread, if the user has chosen.
    pub stack_size: Option<usize>,
    /// Where the trace goes, if the profiler is on.
    pub trace_path: Option<PathBuf>,
}

impl Settings {
    pub fn from_environment() -> Result<Self> {
        Ok(Self {
            hip_library: variable(HIP_LIBRARY).map(PathBuf::from),
            rocm_path: variable(ROCM_PATH).map(PathBuf::from),
            pool_release_threshold: pool_release_threshold()?,
            stack_size: stack_size()?,
            trace_path: trace_path(),
        })
    }
}

/// An empty variable counts as unset.
fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

fn pool_release_threshold() -> Result<u64> {
    let Some(text) = variable(POOL_RELEASE_THRESHOLD) else {
        return Ok(DEFAULT_RELEASE_THRESHOLD);
    };
    text.to_string_lossy().parse().map_err(|_| {
        Error::new(
            format!("{POOL_RELEASE_THRESHOLD} is {text:?}, which is not a number of bytes"),
            format!("Set it to a whole number, such as {DEFAULT_RELEASE_THRESHOLD}"),
        )
    })
}

fn stack_size() -> Result<Option<usize>> {
    let Some(text) = variable(STACK_SIZE) else {
        return Ok(None);
    };
    match text.to_string_lossy().parse() {
        Ok(bytes @ 1..) => Ok(Some(bytes)),
        _ => Err(Error::new(
            format!("{STACK_SIZE} is {text:?}, which is not a positive number of bytes"),
            "Set it to the stack that one thread needs, such as 8192",
        )),
    }
}

fn trace_path() -> Option<PathBuf> {
    let value = variable(PROFILE)?;
    match value.to_str() {
        Some("0") => None,
        Some("1") => Some(DEFAULT_TRACE.into()),
        _ => Some(value.into()),
    }
}
