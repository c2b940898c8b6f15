//! Stopping a compilation between its passes, for `timeout` and for Ctrl-C.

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

/// How often a wait asks. Asking may be slow: Python's answer needs the GIL.
pub const INTERVAL: Duration = Duration::from_millis(50);

/// Says whether to stop. The default never does.
#[derive(Clone, Default)]
pub struct Interrupt {
    caller: Option<Arc<Caller>>,
    /// When the work started, and how long it may take.
    timeout: Option<(Instant, Duration)>,
}

struct Caller {
    thread: ThreadId,
    wants_to_stop: Box<dyn Fn() -> bool + Send + Sync>,
    last_asked: Mutex<Instant>,
    has_stopped: AtomicBool,
}

impl Interrupt {
    /// `wants_to_stop` is called on this thread alone.
    pub fn new(wants_to_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let caller = Caller {
            thread: thread::current().id(),
            wants_to_stop: Box::new(wants_to_stop),
            last_asked: Mutex::new(Instant::now()),
            has_stopped: AtomicBool::new(false),
        };
        Self {
            caller: Some(caller.into()),
            timeout: None,
        }
    }

    /// Also stops `limit` from now, unless its clock is running already.
    #[must_use]
    pub fn with_timeout(&self, limit: Option<Duration>) -> Self {
        Self {
            caller: self.caller.clone(),
            timeout: self.timeout.or(limit.map(|it| (Instant::now(), it))),
        }
    }

    pub(crate) fn can_stop(&self) -> bool {
        self.caller.is_some() || self.timeout.is_some()
    }

    /// Fails, on any thread, once it is time to stop, and ever after.
    pub fn check(&self) -> Result<()> {
        if let Some(caller) = &self.caller {
            if caller.is_this_thread() && lock(&caller.last_asked).elapsed() >= INTERVAL {
                caller.ask();
            }
            if caller.has_stopped.load(Ordering::Relaxed) {
                return Err("the compilation was interrupted".into());
            }
        }
        match self.timeout {
            Some((start, limit)) if start.elapsed() >= limit => Err(format!(
                "the compilation was stopped at its timeout of {} seconds",
                limit.as_secs_f64()
            )
            .into()),
            _ => Ok(()),
        }
    }

    /// Runs `work`, which hands tasks to other threads and waits. The caller's thread stays free to
    /// be asked.
    pub fn during(&self, work: impl Fn() + Sync) {
        let Some(caller) = self.caller.as_ref().filter(|it| it.is_this_thread()) else {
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
