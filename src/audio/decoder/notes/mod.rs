//! Synthesizes note text as a track, so that each sample depends only on its index.
//!
//! An oscillator's phase depends on every note since its last silence. To bound the work of a seek, each channel is
//! silenced for an instant between two notes, about every `RESET_INTERVAL` ticks. A seek replays from there.

mod directives;
#[cfg(test)]
mod tests;

pub use directives::Directives;
use oxcade_core::runtime_api::{ChipFrame, NoteScore, Synth};
use oxcade_core::{Problem, TICKS_PER_SECOND};

use super::Decoder;
use crate::StereoSample;

/// The sample rate of note text, in Hz.
pub const SAMPLE_RATE: u32 = 48_000;
/// The number of samples in one tick.
pub const SAMPLES_PER_TICK: u32 = SAMPLE_RATE / TICKS_PER_SECOND as u32;
/// The number of silent samples that resets an oscillator: its ramp of 2 ms from full volume, and one more.
const FADE_SAMPLE_COUNT: u32 = SAMPLE_RATE / 500 + 1;
/// A channel is reset before each note that plays at a multiple of this number of ticks.
const RESET_INTERVAL: u32 = 1024;

pub(super) struct NotesDecoder {
    score: NoteScore,
    /// The ticks at which playback can jump or end. The voices fade out just before each, so that a jump has no click.
    boundary_ticks: [u32; 3],
    /// The synthesizer's state at the start of `next_tick`.
    synth: Synth,
    next_tick: u32,
    /// The samples of the tick before `next_tick`.
    tick_samples: [i16; SAMPLES_PER_TICK as usize],
}

impl NotesDecoder {
    /// Parses `data`, which is note text in UTF-8.
    pub(super) fn new(data: &[u8]) -> Result<Self, Problem> {
        let text = str::from_utf8(data).map_err(|_| Problem::new("the note text is not valid UTF-8"))?;
        let score = NoteScore::parse(text)?;
        let loop_ticks = Directives::parse(text, score.ticks())?.loop_ticks.unwrap_or_default();
        Ok(Self {
            boundary_ticks: [loop_ticks.start, loop_ticks.end, score.ticks()],
            score,
            synth: Synth::new(SAMPLE_RATE),
            next_tick: 0,
            tick_samples: [0; _],
        })
    }

    /// Fills `tick_samples` with the samples of `tick`.
    fn render_tick(&mut self, tick: u32) {
        // Every channel is reset at or after `replay_start`, and no later than `tick`.
        let reset_ticks = self.score.find_note_starts(tick - tick % RESET_INTERVAL);
        let replay_start = reset_ticks.into_iter().fold(tick, u32::min);
        if !(replay_start..=tick).contains(&self.next_tick) {
            self.synth = Synth::new(SAMPLE_RATE);
            self.next_tick = replay_start;
        }
        let body_sample_count = SAMPLES_PER_TICK - FADE_SAMPLE_COUNT;
        for skipped_tick in self.next_tick..tick {
            let (frame, final_frame) = self.get_frames(skipped_tick);
            self.synth.skip_samples(&frame, body_sample_count as u16);
            self.synth.skip_samples(&final_frame, FADE_SAMPLE_COUNT as u16);
        }
        let (frame, final_frame) = self.get_frames(tick);
        let (body_samples, final_samples) = self.tick_samples.split_at_mut(body_sample_count as usize);
        self.synth.render(&frame, body_samples);
        self.synth.render(&final_frame, final_samples);
        self.next_tick = tick + 1;
    }

    /// Returns the voices of `tick`, and those of its last [`FADE_SAMPLE_COUNT`] samples.
    fn get_frames(&self, tick: u32) -> (ChipFrame, ChipFrame) {
        let frame = self.score.get_chip_frame(tick);
        let end_tick = tick + 1;
        let reset_ticks = self.score.find_note_starts(end_tick.next_multiple_of(RESET_INTERVAL));
        let mut final_frame = frame;
        for (voice, reset_tick) in final_frame.iter_mut().zip(reset_ticks) {
            if reset_tick == end_tick || self.boundary_ticks.contains(&end_tick) {
                voice.volume = 0;
            }
        }
        (frame, final_frame)
    }
}

impl Decoder for NotesDecoder {
    fn read_samples(&mut self, mut start: u32, mut output: &mut [StereoSample]) -> Result<(), Problem> {
        while !output.is_empty() && start / SAMPLES_PER_TICK < self.score.ticks() {
            let tick = start / SAMPLES_PER_TICK;
            if self.next_tick != tick + 1 {
                self.render_tick(tick);
            }
            let samples = &self.tick_samples[(start % SAMPLES_PER_TICK) as usize..];
            let (filled, remaining) = output.split_at_mut(samples.len().min(output.len()));
            for (target, &value) in filled.iter_mut().zip(samples) {
                *target = [value; 2];
            }
            start += filled.len() as u32;
            output = remaining;
        }
        output.fill([0; 2]);
        Ok(())
    }
}
