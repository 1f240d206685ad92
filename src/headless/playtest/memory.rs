//! Keeps a playtest within a memory limit, by dropping clones of the cart that a replay can rebuild.
//!
//! The size of a clone is unknown, so the resident set size of the process is measured. That varies between runs, so it
//! decides only what is cached, and never affects a result.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use oxcade_runtime::CartRun;

/// The minimum time between two measurements, in which the process can allocate a few megabytes.
const POLL_INTERVAL: Duration = Duration::from_micros(500);
/// A cache holds this many clones under any limit.
const MIN_CAPACITY: usize = 2;

/// A limit on the resident set size of the process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryLimit {
    /// The limit in bytes.
    pub bytes: usize,
}

impl Default for MemoryLimit {
    fn default() -> Self {
        Self { bytes: 512 << 20 }
    }
}

impl MemoryLimit {
    /// Returns the resident set size if it exceeds 3/4 of the limit. The last quarter is for the clones in use.
    pub(super) fn measure_high_usage(self) -> Option<usize> {
        memory_stats::memory_stats().map(|stats| stats.physical_mem).filter(|&bytes| bytes > self.bytes / 4 * 3)
    }
}

/// Clones of runs by key. Near the memory limit, it evicts the least recently used.
pub(super) struct RunCache {
    limit: MemoryLimit,
    /// Each run, with the value of `access_count` at its last use.
    entries: HashMap<usize, (u64, CartRun)>,
    access_count: u64,
    capacity: usize,
    /// The highest resident set size since it neared the limit.
    peak_bytes: usize,
    last_poll: Option<Instant>,
}

impl RunCache {
    pub(super) fn new(limit: MemoryLimit) -> Self {
        Self { limit, entries: HashMap::new(), access_count: 0, capacity: usize::MAX, peak_bytes: 0, last_poll: None }
    }

    /// Returns a clone of the run under `key`, unless it was evicted or never inserted.
    pub(super) fn clone_run(&mut self, key: usize) -> Option<CartRun> {
        let (last_access, run) = self.entries.get_mut(&key)?;
        self.access_count += 1;
        *last_access = self.access_count;
        Some(run.clone())
    }

    /// Stores a clone of `run` under `key`.
    pub(super) fn insert_run(&mut self, key: usize, run: &CartRun) {
        self.update_capacity();
        if self.entries.len() >= self.capacity {
            let mut accesses: Vec<u64> = self.entries.values().map(|entry| entry.0).collect();
            let eviction_count = accesses.len() - self.capacity * 7 / 8;
            let newest_evicted = *accesses.select_nth_unstable(eviction_count - 1).1;
            self.entries.retain(|_, entry| entry.0 > newest_evicted);
        }
        self.access_count += 1;
        self.entries.insert(key, (self.access_count, run.clone()));
    }

    pub(super) fn remove_run(&mut self, key: usize) {
        self.entries.remove(&key);
    }

    pub(super) fn retain_keys(&mut self, is_kept: impl Fn(usize) -> bool) {
        self.entries.retain(|&key, _| is_kept(key));
    }

    /// An allocator may keep freed memory for reuse, so the capacity shrinks only while the process still grows.
    fn update_capacity(&mut self) {
        if self.last_poll.is_some_and(|last_poll| last_poll.elapsed() < POLL_INTERVAL) {
            return;
        }
        self.last_poll = Some(Instant::now());
        match self.limit.measure_high_usage() {
            None => {
                self.capacity = usize::MAX;
                self.peak_bytes = 0;
            }
            Some(bytes) if bytes > self.peak_bytes => {
                self.capacity = (self.entries.len() * 7 / 8).max(MIN_CAPACITY);
                self.peak_bytes = bytes;
            }
            Some(_) => {}
        }
    }
}
