//! The host services of a scripted match: a clock, with no audio output and no storage.

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use oxcade_console::{DataStore, NullStore, Platform};
use oxcade_core::runtime_api::AudioFrame;
use oxcade_runtime::save_data::Timestamp;

/// A [`Platform`] that discards audio and writes, because `run` never accesses a player's data directory.
pub(super) struct HeadlessPlatform {
    start_time: Instant,
    store: NullStore,
}

impl HeadlessPlatform {
    pub(super) fn new() -> Self {
        Self { start_time: Instant::now(), store: NullStore }
    }
}

impl Platform for HeadlessPlatform {
    fn now_micros(&self) -> u64 {
        self.start_time.elapsed().as_micros() as u64
    }

    fn get_wall_time(&self) -> Option<Timestamp> {
        // With no date, a saved replay has no timestamp in its file name.
        None
    }

    fn random_u64(&mut self) -> u64 {
        RandomState::new().hash_one(0)
    }

    fn play_audio(&mut self, _: AudioFrame) {}

    fn store(&mut self) -> &mut dyn DataStore {
        &mut self.store
    }
}
