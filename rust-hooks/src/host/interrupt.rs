//! Stopping a compilation between its stages, as for Ctrl-C.

use super::fork::allowing_fork;
use crate::support::{Result, lock};
use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread::{self, ThreadId},
    time::{Duration, Instant},
};

/// Asking may be slow: Python's answer needs the GIL.
const INTERVAL: Duration = Duration::from_millis(50);

/// A way to ask the caller whether to stop. The default never stops.
#[derive(Clone, Default)]
pub struct Interrupt(Option<Arc<Caller>>);

struct Caller {
    thread: ThreadId,
    wants_to_stop: Box<dyn Fn() -> bool + Send + Sync>,
    last_asked: Mutex<Instant>,
    has_stopped: AtomicBool,
}

impl Interrupt {
    /// `wants_to_stop` is called on this thread alone.
    pub fn new(wants_to_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(Caller {
            thread: thread::current().id(),
            wants_to_stop: Box::new(wants_to_stop),
            last_asked: Mutex::new(Instant::now()),
            has_stopped: AtomicBool::new(false),
        })))
    }

    /// Fails, on any thread, once the caller wants to stop.
    pub fn check(&self) -> Result<()> {
        let Some(caller) = &self.0 else {
            return Ok(());
        };
        if caller.is_this_thread() && lock(&caller.last_asked).elapsed() >= INTERVAL {
            caller.ask();
        }
        if caller.has_stopped.load(Ordering::Relaxed) {
            return Err("the compilation was interrupted".into());
        }
        Ok(())
    }

    /// Runs `work`, which hands tasks to other threads and waits. The caller's thread stays free to
    /// be asked.
    pub fn during(&self, work: impl Fn() + Sync) {
        let Some(caller) = self.0.as_ref().filter(|caller| caller.is_this_thread()) else {
            return work();
        };
        let (sender, receiver) = mpsc::channel::<()>();
        let work_and_hang_up = || {
            work();
            drop(sender);
        };
        thread::scope(|scope| {
            let helper = thread::Builder::new().spawn_scoped(scope, work_and_hang_up);
            if helper.is_err() {
                return work();
            }
            while receiver.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                caller.ask();
            }
        });
    }
}

impl Caller {
    fn is_this_thread(&self) -> bool {
        thread::current().id() == self.thread
    }

    fn ask(&self) {
        if allowing_fork(&self.wants_to_stop) {
            self.has_stopped.store(true, Ordering::Relaxed);
        }
        *lock(&self.last_asked) = Instant::now();
    }
}
