//! A `Platform` with no clock or audio, for benchmarks that need a `Session`.

use std::hash::{BuildHasher, RandomState};

use oxcade_console::{DataStore, Platform};
use oxcade_core::runtime_api::AudioFrame;
use oxcade_runtime::save_data::Timestamp;

/// Discards audio, and reports a clock that stays at zero.
pub struct BenchPlatform<S> {
    store: S,
}

impl<S> BenchPlatform<S> {
    pub fn new(store: S) -> Self {
        Self { store }
    }
}

impl<S: DataStore> Platform for BenchPlatform<S> {
    fn now_micros(&self) -> u64 {
        0
    }

    fn get_wall_time(&self) -> Option<Timestamp> {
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
