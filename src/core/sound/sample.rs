//! PCM recordings.

use std::fmt;

use crate::TICKS_PER_SECOND;

/// A PCM recording, for [`Sound::sample`](super::Sound::sample) or as an instrument in note text.
#[derive(Clone, Copy, Eq)]
pub struct Sample {
    rate: u32,
    pcm: &'static [u8],
}

impl Sample {
    /// Creates a recording from `pcm`, which is mono, signed 16-bit little-endian data at `rate` Hz.
    #[track_caller]
    pub const fn new(rate: u32, pcm: &'static [u8]) -> Self {
        assert!(rate >= 1000 && rate <= 384_000, "a sample's rate must be from 1000 to 384000");
        assert!(pcm.len().is_multiple_of(2), "a sample's pcm length must be a multiple of 2 bytes");
        assert!(pcm.len() / 2 / rate as usize <= 3600, "a sample's duration must not exceed 3600 seconds");
        Self { rate, pcm }
    }

    /// Returns the duration in ticks, rounded up.
    pub const fn ticks(self) -> u32 {
        (self.pcm.len() as u64 / 2 * TICKS_PER_SECOND as u64).div_ceil(self.rate as u64) as u32
    }

    /// Returns the sample rate in Hz.
    #[doc(hidden)]
    pub const fn rate(self) -> u32 {
        self.rate
    }

    /// Returns the raw PCM bytes.
    #[doc(hidden)]
    pub const fn pcm(self) -> &'static [u8] {
        self.pcm
    }

    /// Returns the linearly interpolated amplitude at the 32.32 fixed-point `position`, or 0 past the end.
    pub(super) fn interpolate_at(self, position: u64) -> i64 {
        let values = self.pcm.as_chunks().0;
        let value = |index: u64| values.get(usize::try_from(index).ok()?).map(|&bytes| i16::from_le_bytes(bytes));
        let [current, next] = [0, 1].map(|offset| i64::from(value((position >> 32) + offset).unwrap_or(0)));
        current + (((next - current) * i64::from(position as u32)) >> 32)
    }
}

/// Compares `pcm` by address rather than by content, because the audio thread compares samples frequently.
impl PartialEq for Sample {
    fn eq(&self, other: &Self) -> bool {
        self.rate == other.rate && std::ptr::eq(self.pcm, other.pcm)
    }
}

impl fmt::Debug for Sample {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Sample({} bytes at {} Hz)", self.pcm.len(), self.rate)
    }
}
