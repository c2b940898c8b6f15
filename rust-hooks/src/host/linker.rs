//! lld, whose context is global, so that links take turns.

use super::{Guard, allowing_fork, without_fork};
use std::{cell::Cell, panic, thread};

/// lld keeps a kilobyte of each object until its thread ends. So a thread that has linked this
/// many has short-lived ones link the rest.
const OBJECTS_PER_THREAD: usize = 256;

/// Links relocatable objects into a shared object, or returns lld's messages.
pub fn link_objects(objects: &[&[u8]], guard: Guard) -> Result<Vec<u8>, String> {
    thread_local!(static LINKED: Cell<usize> = const { Cell::new(0) });
    let link = || {
        lld_sys::link_shared(objects, |entry, request| {
            // SAFETY: lld-sys pairs the entry with its request, and lld calls no Rust.
            unsafe { guard.run(entry, request) }.map_err(|failure| failure.reason)
        })
    };
    let linked_before = LINKED.replace(LINKED.get().saturating_add(objects.len()));
    if linked_before < OBJECTS_PER_THREAD {
        return link();
    }
    let on_own_thread = allowing_fork(|| {
        thread::scope(|scope| {
            let linker = thread::Builder::new().spawn_scoped(scope, || without_fork(link));
            linker.map(|linker| linker.join())
        })
    });
    match on_own_thread {
        Ok(Ok(linked)) => linked,
        Ok(Err(payload)) => panic::resume_unwind(payload),
        Err(_) => link(),
    }
}
