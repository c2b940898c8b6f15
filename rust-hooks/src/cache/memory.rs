//! The cache that all of a process's compilers share.

use super::Key;
use crate::{
    host::{INTERVAL, Interrupt, wait_for_threads},
    support::{Result, lock},
};
use lru::LruCache;
use std::{
    collections::HashMap,
    process,
    sync::{Arc, Condvar, LazyLock, Mutex},
};

const LIMIT_BYTES: usize = 64 << 20;

static ENTRIES: LazyLock<Mutex<Entries>> = LazyLock::new(|| Mutex::new(Entries::new(LIMIT_BYTES)));

struct Entries {
    by_use: LruCache<Key, Arc<[u8]>>,
    bytes: usize,
    limit: usize,
}

impl Entries {
    fn new(limit: usize) -> Self {
        Self {
            by_use: LruCache::unbounded(),
            bytes: 0,
            limit,
        }
    }

    fn put(&mut self, key: Key, payload: Arc<[u8]>) {
        self.bytes += payload.len();
        if let Some(replaced) = self.by_use.put(key, payload) {
            self.bytes -= replaced.len();
        }
        while self.bytes > self.limit
            && let Some((_, oldest)) = self.by_use.pop_lru()
        {
            self.bytes -= oldest.len();
        }
    }
}

pub fn get(key: Key) -> Option<Arc<[u8]>> {
    lock(&ENTRIES).by_use.get(&key).cloned()
}

pub fn put(key: Key, payload: Arc<[u8]>) {
    lock(&ENTRIES).put(key, payload);
}

/// The entries that are being built, each with a flag for when it is done. The key has the
/// process's id, since a child of `fork` inherits the list without the threads.
type Builds = HashMap<(u32, Key), Arc<(Mutex<bool>, Condvar)>>;
static IN_PROGRESS: LazyLock<Mutex<Builds>> = LazyLock::new(Mutex::default);

/// The right to look for an entry and to build it.
pub struct Turn((u32, Key));

pub fn wait_for_turn(key: Key, interrupt: &Interrupt) -> Result<Turn> {
    let key = (process::id(), key);
    loop {
        let mut builds = lock(&IN_PROGRESS);
        let Some(build) = builds.get(&key).cloned() else {
            builds.insert(key, Arc::default());
            return Ok(Turn(key));
        };
        drop(builds);
        let (is_done, signal) = &*build;
        wait_for_threads(|| drop(signal.wait_timeout_while(lock(is_done), INTERVAL, |it| !*it)));
        interrupt.check()?;
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        if let Some(build) = lock(&IN_PROGRESS).remove(&self.0) {
            let (is_done, signal) = &*build;
            *lock(is_done) = true;
            signal.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_the_least_recently_used_to_stay_in_bounds() {
        let payload: Arc<[u8]> = vec![0; 10_000].into();
        let [first, second, third] = [b"1", b"2", b"3"].map(|name| blake3::hash(name));
        let mut entries = Entries::new(25_000);
        entries.put(first, payload.clone());
        entries.put(second, payload.clone());
        entries.by_use.get(&first);
        entries.put(third, payload);
        assert_eq!(
            [first, second, third].map(|key| entries.by_use.contains(&key)),
            [true, false, true]
        );
        assert!(entries.bytes <= 25_000);
    }
}
