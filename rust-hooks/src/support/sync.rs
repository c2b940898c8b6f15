//! Locks.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic fails one compilation, and none leaves shared data half changed. So the others go on.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
