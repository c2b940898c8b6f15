//! Compilations take turns by their `llvm-options`, since those are global in LLVM.
//!
//! Any number with equal options, or with none, share a turn. The first sets the options, and the
//! last resets them. A thread gives up its turn while it waits for other threads, which may be
//! waiting for a turn of their own. All of this runs in the sections of `fork.rs`.

use super::{fork::allowing_fork, llvm_options};
use crate::support::{Result, lock};
use std::{
    cell::Cell,
    sync::{Arc, Mutex, OnceLock},
};

struct Turns {
    /// The threads that have the present turn.
    holders: usize,
    /// In the order of their arrival.
    waiters: Vec<Arc<Waiter>>,
}

struct Waiter {
    settings: Vec<String>,
    outcome: OnceLock<Result<()>>,
}

static TURNS: Mutex<Turns> = Mutex::new(Turns {
    holders: 0,
    waiters: Vec::new(),
});

thread_local!(static HAS_TURN: Cell<bool> = const { Cell::new(false) });

/// Runs `work` with these of LLVM's options set, and no others of ours.
pub fn with_llvm_options<T>(settings: &[String], work: impl FnOnce() -> Result<T>) -> Result<T> {
    // A hook may compile too.
    if HAS_TURN.get() && llvm_options::in_force() == settings {
        return work();
    }
    without_turn(|| {
        take_turn(settings)?;
        let _end = EndOfTurn;
        work()
    })
}

/// Runs `wait`, which waits for other threads, with nothing held that they or a `fork` may need.
pub fn wait_for_threads<T>(wait: impl FnOnce() -> T) -> T {
    without_turn(|| allowing_fork(wait))
}

fn without_turn<T>(work: impl FnOnce() -> T) -> T {
    if !HAS_TURN.get() {
        return work();
    }
    let settings = llvm_options::in_force();
    drop(EndOfTurn);
    let result = work();
    take_turn(&settings).expect("the host sets none of a compilation's llvm-options meanwhile");
    result
}

fn take_turn(settings: &[String]) -> Result<()> {
    let waiter = Arc::new(Waiter {
        settings: settings.into(),
        outcome: OnceLock::new(),
    });
    let mut turns = lock(&TURNS);
    turns.waiters.push(waiter.clone());
    turns.admit();
    drop(turns);
    allowing_fork(|| waiter.outcome.wait()).clone()?;
    HAS_TURN.set(true);
    Ok(())
}

struct EndOfTurn;

impl Drop for EndOfTurn {
    fn drop(&mut self) {
        if HAS_TURN.replace(false) {
            let mut turns = lock(&TURNS);
            turns.holders -= 1;
            turns.admit();
        }
    }
}

impl Turns {
    /// Lets in those who are first in line, for as long as they can share the turn.
    fn admit(&mut self) {
        if self.holders == 0 {
            // SAFETY: none of our threads has a turn, and the manual warns of the host's.
            unsafe { llvm_options::reset_all() };
        }
        while let Some(next) = self.waiters.first() {
            let mut outcome = Ok(());
            if self.holders == 0 {
                // SAFETY: as above, and all are reset.
                outcome = unsafe { llvm_options::set_all(&next.settings) };
            } else if next.settings != llvm_options::in_force() {
                return;
            }
            self.holders += usize::from(outcome.is_ok());
            _ = self.waiters.remove(0).outcome.set(outcome);
        }
    }
}

/// For the child of a `fork`, which has only the thread that forked.
pub(super) fn forget_other_threads() {
    let mut turns = lock(&TURNS);
    turns.holders = HAS_TURN.get().into();
    turns.waiters.clear();
    turns.admit();
}
