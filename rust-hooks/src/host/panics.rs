//! Panics as errors.

use crate::support::{Error, Result};
use std::{
    any::Any,
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static PANIC_PLACE: Cell<String> = const { Cell::new(String::new()) };
}

fn panic_message(payload: &(dyn Any + Send)) -> &str {
    if let Some(text) = payload.downcast_ref::<String>() {
        return text;
    }
    payload.downcast_ref().copied().unwrap_or("no message")
}

/// Wraps the host's hook, so that it sees only the panics that we do not catch.
fn install_panic_hook() {
    let host_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| match info.location() {
        Some(place) if IS_CATCHING.get() => PANIC_PLACE.set(format!(" at {place}")),
        _ => host_hook(info),
    }));
}

/// Turns a panic into an error, and keeps it off standard error. All other panics still reach the
/// host's panic hook.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    static INSTALL: Once = Once::new();
    // The hook cannot be changed during a panic.
    if !std::thread::panicking() {
        INSTALL.call_once(install_panic_hook);
    }
    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    outcome.unwrap_or_else(|payload| {
        Err(Error::new(format!(
            "panicked{}: {}",
            PANIC_PLACE.take(),
            panic_message(&*payload)
        )))
    })
}
