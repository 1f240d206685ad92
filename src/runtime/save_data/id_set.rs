//! A set of 64-bit ids that loads from a checkpoint without hashing or parsing each id.

use std::collections::HashSet;

/// A sorted array of ids loaded from a checkpoint, plus a hash set of ids inserted since.
#[derive(Clone, Debug, Default)]
pub(super) struct IdSet {
    /// Little-endian ids in ascending order.
    loaded: Vec<[u8; 8]>,
    added: HashSet<u64>,
}

impl IdSet {
    /// Creates a set from the output of [`IdSet::merge_sorted`].
    pub(super) fn from_sorted(loaded: Vec<[u8; 8]>) -> Self {
        Self { loaded, added: HashSet::new() }
    }

    pub(super) fn contains(&self, id: &u64) -> bool {
        self.added.contains(id) || self.is_loaded(*id)
    }

    /// Inserts `id`, and returns whether it was absent.
    pub(super) fn insert(&mut self, id: u64) -> bool {
        !self.is_loaded(id) && self.added.insert(id)
    }

    pub(super) fn len(&self) -> usize {
        self.loaded.len() + self.added.len()
    }

    fn is_loaded(&self, id: u64) -> bool {
        self.loaded.binary_search_by_key(&id, |&bytes| u64::from_le_bytes(bytes)).is_ok()
    }

    /// Moves the inserted ids into the sorted array, and returns that array.
    pub(super) fn merge_sorted(&mut self) -> &[[u8; 8]] {
        self.loaded.reserve_exact(self.added.len());
        self.loaded.extend(std::mem::take(&mut self.added).into_iter().map(u64::to_le_bytes));
        self.loaded.sort_unstable_by_key(|&bytes| u64::from_le_bytes(bytes));
        &self.loaded
    }
}
