//! Tracks: imported audio that plays in stereo, beside the chip channels.
//!
//! A run only records what plays and from which offset, as a [`TrackFrame`] for each tick. Hosts decode and mix it with
//! `oxcade-audio`, so no sample affects a run.

mod active;
mod frame;
mod playback;
mod position;
mod resampler;
mod sequencer;
mod serialize;
#[cfg(test)]
mod tests;
mod voice_mixer;

use std::fmt;

pub use frame::{TrackFrame, TrackRole, TrackState, TrackVoice};
pub use playback::Playback;
pub use position::{MusicPosition, RowStart};
pub use resampler::Resampler;
pub(crate) use sequencer::TrackSequencer;
use serde::{Deserialize, Serialize};
pub use voice_mixer::{GainRamp, VoiceMixer, Waveform, WaveformLoop};

use crate::TICKS_PER_SECOND;

/// The encoding of a track's data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TrackFormat {
    /// Signed 16-bit little-endian samples, with one channel.
    MonoPcm,
    /// The same, with two interleaved channels.
    StereoPcm,
    /// The packets of an Ogg Vorbis file, after a table of their sizes.
    Vorbis,
    /// The same, for an MP3 file.
    Mp3,
    /// The same, for a FLAC file.
    Flac,
    /// A tracker module.
    Module,
    /// Note text.
    Notes,
}

/// What a host needs to know about a track, apart from its data. A *sample* is one value for each channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrackInfo {
    /// A hash of the data, which is the same on every platform.
    pub id: u64,
    /// The encoding of the data.
    pub format: TrackFormat,
    /// The sample rate, in Hz.
    pub sample_rate: u32,
    /// The length in samples, which is at least 1.
    pub sample_count: u32,
    /// The index of the loop's first sample. The samples before it are the intro.
    pub loop_start: u32,
    /// The index after the loop's last sample. It is above `loop_start`, and at most `sample_count`.
    pub loop_end: u32,
    /// The number of samples at the loop's start that, on a repeat, are read from `loop_end` on instead. The decoder
    /// renders them there with the notes that ring past the loop's end. It is at most the loop's length.
    pub loop_tail_count: u32,
}

impl TrackInfo {
    /// Maps `index`, which counts the samples played in a loop, to the number of completed loops and a sample's index.
    pub fn wrap_index(&self, index: u64) -> (u64, u32) {
        let Some(excess) = index.checked_sub(self.loop_end.into()) else { return (0, index as u32) };
        let loop_length = u64::from(self.loop_end - self.loop_start);
        (1 + excess / loop_length, self.loop_start + (excess % loop_length) as u32)
    }

    /// Returns the last tick whose offset is at most the sample `index`, as offsets are rounded down to samples.
    pub const fn get_tick_at(self, index: u32) -> u32 {
        self.to_ticks(index + 1) - 1
    }

    /// Returns the number of ticks that `sample_count` samples take, rounded up.
    const fn to_ticks(self, sample_count: u32) -> u32 {
        (sample_count as u64 * TICKS_PER_SECOND as u64).div_ceil(self.sample_rate as u64) as u32
    }
}

/// An audio file from `assets!`, for [`Context::play_music`](crate::Context::play_music) or
/// [`Context::play_effect`](crate::Context::play_effect).
pub struct Track {
    /// The file's path, as written in `assets!`.
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub info: TrackInfo,
    /// It is empty in a browser, where the page downloads it separately.
    #[doc(hidden)]
    pub data: &'static [u8],
    /// The index of each beat's first sample, in ascending order.
    #[doc(hidden)]
    pub beats: &'static [u32],
    /// A module's rows, in playback order, from [`RowStart::to_bytes`].
    #[doc(hidden)]
    pub rows: &'static [[u8; 8]],
}

impl Track {
    /// Returns the duration in ticks, rounded up.
    pub const fn ticks(&self) -> u32 {
        self.info.to_ticks(self.info.sample_count)
    }

    /// Returns the [`MusicPosition::ticks`] at which the beat with index `beat` begins, or `None` past the last beat.
    pub fn get_beat_tick(&self, beat: u32) -> Option<u32> {
        self.beats.get(beat as usize).map(|&sample_index| self.info.to_ticks(sample_index))
    }
}

/// Compares by address, as two `static`s are different tracks.
impl PartialEq for Track {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Track {}

impl fmt::Debug for Track {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Track({:?})", self.name)
    }
}
