//! The position of the music, which a cart can read.

use super::Track;

/// The start of one row of a tracker module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowStart {
    /// The index of the row's first sample.
    pub sample_index: u32,
    /// The position in the module's order list.
    pub order: u16,
    /// The row's index in its pattern.
    pub row: u16,
}

impl RowStart {
    /// Encodes the fields as little-endian bytes, which compile much faster than thousands of struct literals.
    pub const fn to_bytes(self) -> [u8; 8] {
        (self.sample_index as u64 | (self.order as u64) << 32 | (self.row as u64) << 48).to_le_bytes()
    }

    /// Decodes the result of [`RowStart::to_bytes`].
    pub fn from_bytes(bytes: &[u8; 8]) -> Self {
        let bits = u64::from_le_bytes(*bytes);
        Self { sample_index: bits as u32, order: (bits >> 32) as u16, row: (bits >> 48) as u16 }
    }
}

/// Where the music is on the current tick. Every field counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MusicPosition {
    /// The offset in the file. At the loop's end it returns to the loop's start.
    pub ticks: u32,
    /// The number of times that the loop has restarted.
    pub loop_count: u32,
    /// The index of the current beat in the file, if the track has beats and the first has begun.
    pub beat: Option<u32>,
    /// Whether a beat begins on this tick.
    pub is_beat_start: bool,
    /// A module's position in its order list.
    pub order: Option<u32>,
    /// A module's row in the current pattern.
    pub row: Option<u32>,
}

impl MusicPosition {
    /// Returns the position after `played_count` samples of `track`. `previous_count` is that of the previous tick.
    pub(super) fn new(track: &Track, is_looped: bool, played_count: u64, previous_count: Option<u64>) -> Self {
        let locate = |count: u64| if is_looped { track.info.wrap_index(count) } else { (0, count as u32) };
        let count_beats_before = |index: u32| track.beats.partition_point(|&start| start < index) as u64;
        let loop_beat_count = count_beats_before(track.info.loop_end) - count_beats_before(track.info.loop_start);
        let count_begun_beats = |count: u64| {
            let (loop_count, index) = locate(count);
            loop_count * loop_beat_count + count_beats_before(index + 1)
        };
        let (loop_count, index) = locate(played_count);
        let previous_count = previous_count.or(played_count.checked_sub(1));
        let begun_row_count = track.rows.partition_point(|row| RowStart::from_bytes(row).sample_index <= index);
        let row = track.rows[..begun_row_count].last().map(RowStart::from_bytes);
        Self {
            ticks: track.info.get_tick_at(index),
            loop_count: loop_count as u32,
            beat: (count_beats_before(index + 1) as u32).checked_sub(1),
            is_beat_start: count_begun_beats(played_count) > previous_count.map_or(0, count_begun_beats),
            order: row.map(|row| row.order.into()),
            row: row.map(|row| row.row.into()),
        }
    }
}
