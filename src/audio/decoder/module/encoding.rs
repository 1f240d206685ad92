//! The data of a module's track: a header with the song and checkpoints of the player, and then the PCM data.

use oxcade_core::Problem;
use oxcade_core::runtime_api::VoiceMixer;
use serde::{Deserialize, Serialize};

use super::player::Player;
use super::song::{SAMPLE_RATE, Song};

/// The sum of [`Player::get_tick_cost`] between checkpoints, which bounds the time of a seek.
const CHECKPOINT_COST: usize = 40_000;
/// The most samples of the second pass that are played before the first pass replaces it.
const MAX_TAIL_COUNT: u32 = 8 * SAMPLE_RATE;
/// The peak is estimated from one part in this many of each tick.
const PEAK_SUBSAMPLING: u32 = 16;
/// The highest estimated peak, at a full scale of 32,768. The margin above it is for peaks that the estimate misses.
const MAX_PEAK: f32 = 29_000.0;

/// The timing of a song, in samples.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SongExtent {
    /// The length of one pass.
    pub sample_count: u32,
    /// The index of the loop's first sample.
    pub loop_start: u32,
    /// The number of samples after `sample_count` that hold the start of the second pass.
    pub tail_count: u32,
}

impl SongExtent {
    fn measure(song: &Song) -> Self {
        let row_lengths: Vec<u32> = song.rows.iter().map(|row| row.timing.count_samples()).collect();
        let count_samples = |rows: &[u32]| rows.iter().map(|&index| row_lengths[index as usize]).sum::<u32>();
        let sample_count = count_samples(&song.sequence);
        let loop_start = count_samples(&song.sequence[..song.loop_index]);
        Self { sample_count, loop_start, tail_count: (sample_count - loop_start).min(MAX_TAIL_COUNT) }
    }

    /// Returns the index after the tail's last sample.
    pub(super) fn get_end(self) -> u32 {
        self.sample_count + self.tail_count
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) song: Song,
    pub(super) extent: SongExtent,
    /// The gain, at most 1, that keeps the mix from clipping.
    pub(super) output_gain: f32,
    /// States of the player, in playback order. The first is the initial state.
    pub(super) checkpoints: Vec<Player>,
    pcm_size: usize,
}

impl Header {
    /// Splits `data` into its header and its PCM data.
    pub(super) fn decode(data: &[u8]) -> Result<(Self, &[u8]), Problem> {
        let (header, pcm): (Self, _) = postcard::take_from_bytes(data)
            .map_err(|error| Problem::new(format!("the module's data is corrupt: {error}")))?;
        if pcm.len() != header.pcm_size {
            let message = format!("the module has {} bytes of samples instead of {}", pcm.len(), header.pcm_size);
            return Err(Problem::new(message));
        }
        Ok((header, pcm))
    }
}

/// Returns the data of a track that plays `song`, whose samples are in `pcm`, and its timing.
///
/// Every index in `song` must be in range, apart from those of instruments in cells.
pub fn encode_song(song: Song, pcm: &[u8]) -> (Vec<u8>, SongExtent) {
    let extent = SongExtent::measure(&song);
    let mut player = Player::new(&song);
    let mut checkpoints = vec![player.clone()];
    let mut mixer = VoiceMixer::default();
    let mut cost = 0;
    let mut peak = MAX_PEAK;
    while player.tick_end < extent.get_end() {
        player.advance_tick(&song);
        cost += player.get_tick_cost();
        if cost >= CHECKPOINT_COST {
            checkpoints.push(player.clone());
            cost = 0;
        }
        let mut mix = vec![[0.0; 2]; ((player.tick_end - player.tick_start) / PEAK_SUBSAMPLING) as usize];
        player.mix_into((&song, pcm), &mut mixer, player.tick_start, &mut mix);
        peak = mix.as_flattened().iter().fold(peak, |peak, value| peak.max(value.abs()));
    }
    let header = Header { song, extent, output_gain: MAX_PEAK / peak, checkpoints, pcm_size: pcm.len() };
    let mut data = postcard::to_allocvec(&header).expect("a header has only sequences of known length");
    data.extend_from_slice(pcm);
    (data, extent)
}
