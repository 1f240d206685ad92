//! Plays one voice on the device's clock, and keeps it at the offset that the run's frames give.
//!
//! A small difference, such as clock drift, is removed by an inaudible change of speed. A large one is a seek: the old
//! position keeps playing until the new one is decoded, and then they crossfade.

use oxcade_core::TICKS_PER_SECOND;
use oxcade_core::runtime_api::{Resampler, TrackVoice};

use super::cache::BlockCache;
use super::cursor::Cursor;
use crate::{BlockRequest, StereoSample};

const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// The duration of the ramp at a stop, a seek, or a start in the middle of a track.
const DECLICK_SECONDS: f32 = 0.005;
/// How far ahead blocks are decoded. The decoder can stall for about this long without a gap in the output.
const LOOKAHEAD_SECONDS: f32 = 0.75;
/// An effect whose first block arrives within this time starts from its beginning. After that it joins at its offset.
const MAX_EFFECT_DELAY_SECONDS: f32 = 0.1;
/// The same for music and loops, which stay that far behind until the drift has been corrected.
const MAX_MUSIC_DELAY_SECONDS: f32 = 0.025;
/// The least time between seeks. In a rewind, this much plays forwards from each offset.
const MIN_SEEK_INTERVAL_SECONDS: f32 = 0.06;
/// The weight of one frame in the average drift. A device that takes several frames at once averages out.
const DRIFT_SMOOTHING: f32 = 0.05;
/// The drift below which the speed is exact, and the drift above which the player seeks.
const MIN_DRIFT_SECONDS: f32 = TICK_SECONDS;
const MAX_DRIFT_SECONDS: f32 = 0.08;
/// The largest relative change of speed, which is under 2 cents.
const MAX_SPEED_CORRECTION: f32 = 0.001;

/// The memory that all players share while they render.
pub(super) struct RenderBuffers {
    pub(super) resampler: Resampler,
    pub(super) input: Vec<StereoSample>,
}

/// A cursor that is audible, with its current left and right gains.
#[derive(Clone, Copy)]
struct Stream {
    cursor: Cursor,
    gains: [f32; 2],
    /// The number of output samples until the gains reach their target.
    ramp_count: usize,
}

pub(super) struct Player {
    /// The voice in the last frame that had it.
    pub(super) voice: TrackVoice,
    /// The number of frames since that one.
    pub(super) absent_frame_count: u32,
    sample_rate: f32,
    target_gains: [f32; 2],
    current: Option<Stream>,
    /// The stream before a seek or a stop, while it fades out.
    previous: Option<Stream>,
    /// The position to start from once it is decoded, and the time for which a start from the beginning has waited.
    pending: Option<(Cursor, Option<f32>)>,
    seconds_since_seek: f32,
    /// The average time by which `current` is ahead of the frames.
    drift_seconds: f32,
}

impl Player {
    /// Creates a player that starts at the offset of `voice`, for an output of `sample_rate` Hz.
    pub(super) fn new(voice: &TrackVoice, sample_rate: u32) -> Self {
        Self {
            voice: *voice,
            absent_frame_count: 0,
            sample_rate: sample_rate as f32,
            target_gains: [0.0; 2],
            current: None,
            previous: None,
            pending: Some((Cursor::new(voice), (voice.played_count == 0).then_some(0.0))),
            seconds_since_seek: 0.0,
            drift_seconds: 0.0,
        }
    }

    /// Takes the pitch and pan of `voice`, and ramps to its volume times `gain` over one tick.
    pub(super) fn set_voice(&mut self, voice: &TrackVoice, gain: f32) {
        self.voice = *voice;
        self.absent_frame_count = 0;
        let gain = gain * f32::from(voice.volume) / f32::from(TrackVoice::FULL_VOLUME);
        let pan = f32::from(voice.pan) / 100.0;
        self.target_gains = [gain * (1.0 - pan).min(1.0), gain * (1.0 + pan).min(1.0)];
        let ramp_count = self.to_output_count(TICK_SECONDS);
        if let Some(stream) = &mut self.current {
            stream.ramp_count = ramp_count;
        }
    }

    /// Moves to the offset of the voice, as soon as that is decoded.
    pub(super) fn seek(&mut self) {
        self.pending = Some((Cursor::new(&self.voice), None));
    }

    /// Compares the position with the offset of the voice, and seeks if they have drifted apart.
    pub(super) fn follow_offset(&mut self) {
        match (self.pending, &self.current) {
            (Some((_, Some(_))), _) => {}
            (None, Some(stream)) => {
                let drift_count = stream.cursor.played_count.wrapping_sub(self.voice.played_count) as i64;
                let drift_seconds = drift_count as f32 / self.get_input_rate();
                self.drift_seconds += (drift_seconds - self.drift_seconds) * DRIFT_SMOOTHING;
                if self.drift_seconds.abs() > MAX_DRIFT_SECONDS {
                    self.seek();
                }
            }
            _ => self.seek(),
        }
    }

    /// Fades out. A later [`Player::seek`] or [`Player::follow_offset`] starts it again.
    pub(super) fn stop(&mut self) {
        self.pending = None;
        if let Some(stream) = self.current.take() {
            self.previous = Some(Stream { ramp_count: self.to_output_count(DECLICK_SECONDS), ..stream });
        }
    }

    /// Whether it has started, and has not been stopped.
    pub(super) fn is_audible(&self) -> bool {
        self.current.is_some()
    }

    /// Whether it has nothing more to play.
    pub(super) fn is_idle(&self) -> bool {
        self.previous.is_none() && self.list_cursors().all(|cursor| cursor.has_ended())
    }

    fn list_cursors(&self) -> impl Iterator<Item = Cursor> + use<> {
        self.pending.map(|(cursor, _)| cursor).into_iter().chain(self.current.map(|stream| stream.cursor))
    }

    /// Returns, for each of its positions, the blocks that it is about to play.
    pub(super) fn list_upcoming_blocks(&self) -> impl Iterator<Item = impl Iterator<Item = BlockRequest>> {
        let sample_count = (LOOKAHEAD_SECONDS * self.get_input_rate()) as u64;
        self.list_cursors().map(move |cursor| cursor.list_blocks(sample_count))
    }

    /// Returns the number of the track's samples that play in a second.
    fn get_input_rate(&self) -> f32 {
        self.voice.info.sample_rate as f32 * f32::from(self.voice.pitch) / 100.0
    }

    fn to_output_count(&self, seconds: f32) -> usize {
        (seconds * self.sample_rate).round() as usize
    }

    /// Returns the distance in the track between two output samples, in 32.32 fixed point.
    fn compute_step(&self) -> u64 {
        let excess_drift = self.drift_seconds - self.drift_seconds.clamp(-MIN_DRIFT_SECONDS, MIN_DRIFT_SECONDS);
        let speed = 1.0 - (excess_drift / 4.0).clamp(-MAX_SPEED_CORRECTION, MAX_SPEED_CORRECTION);
        (f64::from(self.get_input_rate()) * f64::from(speed) / f64::from(self.sample_rate) * 2f64.powi(32)) as u64
    }

    /// Adds the next `output.len()` samples to `output`.
    pub(super) fn mix_into(&mut self, cache: &BlockCache, buffers: &mut RenderBuffers, mut output: &mut [[f32; 2]]) {
        let step = self.compute_step();
        let max_output_count = buffers.count_output_samples(step);
        while !output.is_empty() {
            let (chunk, remainder) = output.split_at_mut(output.len().min(max_output_count));
            self.mix_chunk(cache, buffers, step, chunk);
            output = remainder;
        }
    }

    fn mix_chunk(&mut self, cache: &BlockCache, buffers: &mut RenderBuffers, step: u64, output: &mut [[f32; 2]]) {
        let seconds = output.len() as f32 / self.sample_rate;
        if let Some((mut cursor, waited_seconds)) = self.pending {
            let may_seek = self.current.is_none() || self.seconds_since_seek >= MIN_SEEK_INTERVAL_SECONDS;
            if may_seek && buffers.read_input(&cursor, cache, step, output.len()).is_some() {
                self.start_stream(cursor);
            } else {
                let waited_seconds = waited_seconds.map(|waited| waited + seconds);
                let max_delay =
                    if self.voice.is_one_shot() { MAX_EFFECT_DELAY_SECONDS } else { MAX_MUSIC_DELAY_SECONDS };
                let waited_seconds = waited_seconds.filter(|&waited| waited < max_delay);
                if waited_seconds.is_none() {
                    cursor.advance(step * output.len() as u64);
                }
                self.pending = Some((cursor, waited_seconds));
            }
        }
        self.seconds_since_seek += seconds;
        if let Some(stream) = &mut self.current {
            stream.mix_into(cache, buffers, step, self.target_gains, output);
        }
        if let Some(stream) = &mut self.previous {
            stream.mix_into(cache, buffers, step, [0.0; 2], output);
            self.previous.take_if(|stream| stream.ramp_count == 0);
        }
    }

    fn start_stream(&mut self, cursor: Cursor) {
        self.stop();
        // A track contains its own attack, so it starts from its beginning without a ramp.
        let gains = if cursor.played_count == 0 { self.target_gains } else { [0.0; 2] };
        self.current = Some(Stream { cursor, gains, ramp_count: self.to_output_count(DECLICK_SECONDS) });
        self.seconds_since_seek = 0.0;
        self.drift_seconds = 0.0;
    }
}

impl Stream {
    fn mix_into(
        &mut self,
        cache: &BlockCache,
        buffers: &mut RenderBuffers,
        step: u64,
        target_gains: [f32; 2],
        output: &mut [[f32; 2]],
    ) {
        let start_gains = self.gains;
        let progress = output.len() as f32 / self.ramp_count.max(output.len()) as f32;
        self.gains = [0, 1].map(|side| start_gains[side] + (target_gains[side] - start_gains[side]) * progress);
        self.ramp_count = self.ramp_count.saturating_sub(output.len());
        let is_audible = start_gains != [0.0; 2] || self.gains != [0.0; 2];
        if is_audible {
            match buffers.read_input(&self.cursor, cache, step, output.len()) {
                Some(count) => {
                    let position = (self.cursor.fraction, step);
                    buffers.resampler.mix_into(&buffers.input[..count], position, (start_gains, self.gains), output);
                }
                // The decoder is late. The stream keeps its offset, and ramps up again when the block arrives.
                None => self.gains = [0.0; 2],
            }
        }
        self.cursor.advance(step * output.len() as u64);
    }
}

impl RenderBuffers {
    const MAX_INPUT_COUNT: usize = 2048;
    /// The most output samples that are rendered at once, which is the resolution of starts and seeks.
    const MAX_OUTPUT_COUNT: u64 = 200;

    pub(super) fn new() -> Self {
        Self { resampler: Resampler::new(Self::MAX_INPUT_COUNT), input: vec![[0; 2]; Self::MAX_INPUT_COUNT] }
    }

    /// Returns the number of output samples to render at once, so that their input fits at `step`.
    fn count_output_samples(&self, step: u64) -> usize {
        let input_count = self.input.len() - Resampler::count_input_samples(u32::MAX, 1, 1);
        (((input_count as u64) << 32) / step.max(1)).clamp(1, Self::MAX_OUTPUT_COUNT) as usize
    }

    /// Reads the input for `output_count` samples at `cursor`, and returns its length, unless a block is missing.
    fn read_input(&mut self, cursor: &Cursor, cache: &BlockCache, step: u64, output_count: usize) -> Option<usize> {
        let count = Resampler::count_input_samples(cursor.fraction, step, output_count);
        cursor.read_input(cache, self.input.get_mut(..count)?).map(|()| count)
    }
}
