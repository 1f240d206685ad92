//! An imported track, in the form that a game stores.

use std::ops::Range;

use oxcade_core::runtime_api::{RowStart, TrackFormat, TrackInfo};
use xxhash_rust::xxh3::Xxh3;

/// The data of a track, and what the game needs to know without decoding it. A *sample* has a value for each channel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrackFile {
    /// The encoding of `data`.
    pub format: TrackFormat,
    /// The input of `oxcade_audio::decoder::open_decoder`.
    pub data: Vec<u8>,
    /// The sample rate, in Hz.
    pub sample_rate: u32,
    /// The length, in samples.
    pub sample_count: u32,
    /// The samples that the file marks as its loop.
    pub loop_range: Option<Range<u32>>,
    /// See [`TrackInfo::loop_tail_count`].
    pub loop_tail_count: u32,
    /// The index of each beat's first sample, in ascending order.
    pub beats: Vec<u32>,
    /// A module's rows, in playback order.
    pub rows: Vec<RowStart>,
    /// One message for each part of the file that will not be heard as it was written.
    pub warnings: Vec<String>,
}

impl TrackFile {
    /// Returns the samples that loop: those of `loop_range`, or else all.
    pub fn get_loop_range(&self) -> Range<u32> {
        self.loop_range.clone().unwrap_or(0..self.sample_count)
    }

    /// Returns the description that a host needs. Its `id` is the XXH3 hash of the format's name and the data.
    pub fn to_info(&self) -> TrackInfo {
        let &Self { format, sample_rate, sample_count, loop_tail_count, .. } = self;
        let Range { start: loop_start, end: loop_end } = self.get_loop_range();
        let mut hasher = Xxh3::new();
        hasher.update(format!("{format:?}\0").as_bytes());
        hasher.update(&self.data);
        TrackInfo { id: hasher.digest(), format, sample_rate, sample_count, loop_start, loop_end, loop_tail_count }
    }
}
