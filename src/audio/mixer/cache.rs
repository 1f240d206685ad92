//! The mixer's fixed-size store of decoded blocks.

use oxcade_core::runtime_api::TrackInfo;

use crate::{Block, BlockRequest, StereoSample};

/// 8 MiB, or 47 seconds at 44.1 kHz. That is more than the lookahead of every voice at once.
const SLOT_COUNT: usize = 512;

#[derive(Clone, Copy)]
struct Entry {
    /// The track's id and the block's index.
    key: (u64, u32),
    slot: usize,
    /// The time of the request, if the block has not arrived.
    request_time: Option<u64>,
    last_use_time: u64,
}

/// Whether a block can be read.
#[derive(PartialEq, Eq)]
pub(super) enum BlockStatus {
    Stored,
    Requested,
    Missing,
}

/// Times are in output samples.
pub(super) struct BlockCache {
    /// Sorted by key.
    entries: Vec<Entry>,
    slots: Vec<[StereoSample; Block::SAMPLE_COUNT]>,
    /// A request is repeated after this long, and a block that was used within it is in use.
    timeout: u64,
}

impl BlockCache {
    pub(super) fn new(timeout: u64) -> Self {
        Self { entries: Vec::with_capacity(SLOT_COUNT), slots: Vec::with_capacity(SLOT_COUNT), timeout }
    }

    fn find_entry(&self, key: (u64, u32)) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&key, |entry| entry.key)
    }

    /// Returns the status of the block that `request` names, and marks it as used at `now`.
    pub(super) fn touch_block(&mut self, request: &BlockRequest, now: u64) -> BlockStatus {
        let Ok(index) = self.find_entry((request.info.id, request.index)) else { return BlockStatus::Missing };
        let entry = &mut self.entries[index];
        entry.last_use_time = now;
        match entry.request_time {
            None => BlockStatus::Stored,
            Some(time) if now < time + self.timeout => BlockStatus::Requested,
            Some(_) => BlockStatus::Missing,
        }
    }

    /// Reserves a slot for the answer to `request`.
    pub(super) fn mark_requested(&mut self, request: &BlockRequest, now: u64) {
        self.reserve_slot((request.info.id, request.index), now);
    }

    fn reserve_slot(&mut self, key: (u64, u32), now: u64) {
        let slot = match self.find_entry(key) {
            Ok(index) => self.entries.remove(index).slot,
            Err(_) => self.free_slot(now),
        };
        let index = self.entries.partition_point(|entry| entry.key < key);
        self.entries.insert(index, Entry { key, slot, request_time: Some(now), last_use_time: now });
    }

    /// Returns an unused slot, or evicts a block. A track's first block is kept longer, so that it starts at once.
    fn free_slot(&mut self, now: u64) -> usize {
        if self.slots.len() < SLOT_COUNT {
            self.slots.push([[0; 2]; Block::SAMPLE_COUNT]);
            return self.slots.len() - 1;
        }
        let get_priority = |&index: &usize| {
            let Entry { key, last_use_time, .. } = self.entries[index];
            (now < last_use_time + self.timeout, key.1 == 0, last_use_time)
        };
        let index = (0..SLOT_COUNT).min_by_key(get_priority).unwrap_or(0);
        self.entries.remove(index).slot
    }

    /// Stores `block` if it has a reservation, or if it is a track's first and there is an unused slot.
    pub(super) fn store_block(&mut self, block: &Block, now: u64) {
        let key = (block.track_id, block.index);
        if block.index == 0 && self.slots.len() < SLOT_COUNT {
            self.reserve_slot(key, now);
        }
        if let Ok(index) = self.find_entry(key) {
            let entry = &mut self.entries[index];
            entry.request_time = None;
            self.slots[entry.slot] = block.samples;
        }
    }

    /// Returns the samples of a track from `index` to the end of their block, if that is stored.
    pub(super) fn get_samples(&self, info: &TrackInfo, index: u32) -> Option<&[StereoSample]> {
        let block_length = Block::SAMPLE_COUNT as u32;
        let entry = &self.entries[self.find_entry((info.id, index / block_length)).ok()?];
        entry.request_time.is_none().then(|| &self.slots[entry.slot][(index % block_length) as usize..])
    }
}
