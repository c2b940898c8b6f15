//! The state of the process, which the first entry point to be called sets up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex};

use crate::device::Devices;
use crate::error::Result;
use crate::hip::Hip;
use crate::memory::Allocations;
use crate::modules::Modules;
use crate::profiler::Profiler;
use crate::settings::Settings;

static RUNTIME: LazyLock<Runtime> =
    LazyLock::new(|| Runtime::start().unwrap_or_else(|error| error.exit()));
static EXITING: AtomicBool = AtomicBool::new(false);

pub struct Runtime {
    pub settings: Settings,
    pub hip: Hip,
    pub devices: Devices,
    pub allocations: Mutex<Allocations>,
    pub modules: Mutex<Modules>,
    pub profiler: Option<Profiler>,
}

impl Runtime {
    fn start() -> Result<Self> {
        let settings = Settings::from_environment()?;
        let hip = Hip::open(&settings)?;
        let devices = Devices::find(&hip)?;
        let profiler = match &settings.trace_path {
            Some(path) => Some(Profiler::new(path)?),
            None => None,
        };
        // Exit handlers run last first, so this one runs before those that HIP has registered.
        // SAFETY: `at_exit` is a plain function, and C unregisters it if we are unloaded.
        unsafe { libc::atexit(at_exit) };
        Ok(Self {
            settings,
            hip,
            devices,
            allocations: Mutex::default(),
            modules: Mutex::default(),
            profiler,
        })
    }
}

extern "C" fn at_exit() {
    EXITING.store(true, Ordering::Relaxed);
    if let Some(profiler) = &RUNTIME.profiler {
        enter(|runtime| profiler.report(&runtime.hip));
    }
}

/// Runs the body of an entry point, and ends the process if it fails.
pub fn enter<T>(body: impl FnOnce(&Runtime) -> Result<T>) -> T {
    body(&RUNTIME).unwrap_or_else(|error| error.exit())
}

/// Like [`enter`], for a body that only gives something back to HIP.
///
/// A compiled program's destructors run after those of a library that it opened at run time.
/// By then HIP must not be called, and the driver is about to reclaim everything anyway.
pub fn enter_to_release(body: impl FnOnce(&Runtime) -> Result<()>) {
    if !EXITING.load(Ordering::Relaxed) {
        enter(body);
    }
}
