//! Threads of our own, for the cores that no other compilation is using.

use std::{
    sync::{
        LazyLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread::{self, Scope},
};

/// The threads of the process that are compiling.
static BUSY: AtomicUsize = AtomicUsize::new(0);

/// Asking reads several files.
pub static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// Counts a thread as compiling, while it lives.
pub struct Busy(());

impl Busy {
    pub fn enter() -> Self {
        BUSY.fetch_add(1, Relaxed);
        Self(())
    }

    fn if_fewer_than(limit: usize) -> Option<Self> {
        let one_more = |count| (count < limit).then_some(count + 1);
        BUSY.fetch_update(Relaxed, Relaxed, one_more).ok()?;
        Some(Self(()))
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        BUSY.fetch_sub(1, Relaxed);
    }
}

struct Queue<'a> {
    next: AtomicUsize,
    count: usize,
    limit: usize,
    task: &'a (dyn Fn(usize) + Sync),
}

/// Runs `task` for each index below `count`, in their order. Helpers join this thread for as long
/// as fewer than `limit` threads compile.
pub fn run_on_free_cores(count: usize, limit: usize, task: &(dyn Fn(usize) + Sync)) {
    let queue = Queue {
        next: AtomicUsize::new(0),
        count,
        limit,
        task,
    };
    thread::scope(|scope| work(&queue, scope));
}

fn work<'scope>(queue: &'scope Queue, scope: &'scope Scope<'scope, '_>) {
    loop {
        let index = queue.next.fetch_add(1, Relaxed);
        if index >= queue.count {
            return;
        }
        if index + 1 < queue.count
            && let Some(busy) = Busy::if_fewer_than(queue.limit)
        {
            // With fewer threads than we asked for, the others do more.
            _ = thread::Builder::new().spawn_scoped(scope, move || {
                work(queue, scope);
                drop(busy);
            });
        }
        (queue.task)(index);
    }
}
