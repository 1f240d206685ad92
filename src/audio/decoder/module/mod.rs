//! Plays tracker modules. The importer converts each format to a [`Song`], and [`encode_song`] makes that a track's data.
//!
//! A voice's position after a tick follows from its step, without mixing. So a seek restores the nearest stored
//! checkpoint of the player, and runs only the effects from there.

mod cell;
mod channel;
mod effects;
mod encoding;
mod envelope;
mod pitch;
mod player;
mod random;
mod song;
mod voice;

pub use cell::{Cell, Effect, Lfo, LfoShape, Note, NoteAction, Slide};
use encoding::Header;
pub use encoding::{SongExtent, encode_song};
pub use envelope::Envelope;
use oxcade_core::Problem;
use oxcade_core::runtime_api::VoiceMixer;
use player::Player;
pub use song::{
    AutoVibrato, ChannelSetup, DuplicateCheck, Instrument, KeyZone, ModuleFormat, Pan, Row, RowTiming, SAMPLE_RATE,
    Sample, Song,
};

use super::Decoder;
use crate::StereoSample;

/// The number of samples that a seek mixes and discards, so that filters have settled.
/// After a seek, a very resonant one can still differ slightly from continuous playback.
const PREROLL_COUNT: u32 = 4096;
/// The length in samples of the crossfade from the second pass to the first.
const CROSSFADE_COUNT: u32 = 2048;
/// The magnitude above which the output is compressed instead of clipped.
const KNEE: f32 = 30_000.0;

/// Decodes the first pass through a song, and then its tail.
///
/// The tail is the start of the second pass, with the notes that ring over the loop point. It ends in a crossfade, so
/// that the first pass can continue it at `loop_start + tail_count`.
pub(super) struct ModuleDecoder {
    header: Header,
    pcm: &'static [u8],
    player: Player,
    /// The index of the next sample that `player` mixes.
    position: u32,
    mixer: VoiceMixer,
}

impl ModuleDecoder {
    pub(super) fn open(data: &'static [u8]) -> Result<Self, Problem> {
        let (header, pcm) = Header::decode(data)?;
        let player = Player::new(&header.song);
        Ok(Self { header, pcm, player, position: 0, mixer: VoiceMixer::default() })
    }

    fn seek(&mut self, target: u32) {
        let start = target.saturating_sub(PREROLL_COUNT);
        let checkpoint = self.header.checkpoints.iter().rfind(|checkpoint| checkpoint.tick_start <= start);
        if let Some(checkpoint) = checkpoint {
            self.player = checkpoint.clone();
        }
        self.position = start;
        self.mix_samples(start, (target - start) as usize);
    }

    /// Returns `count` samples from index `start` on.
    fn mix_samples(&mut self, start: u32, count: usize) -> Vec<[f32; 2]> {
        if start != self.position {
            self.seek(start);
        }
        let song = &self.header.song;
        let mut mix = vec![[0.0; 2]; count];
        let mut remaining = mix.as_mut_slice();
        while !remaining.is_empty() {
            while self.player.tick_end <= self.position {
                self.player.advance_tick(song);
            }
            let (part, rest) = remaining.split_at_mut(remaining.len().min((self.player.tick_end - self.position) as _));
            self.player.mix_into((song, self.pcm), &mut self.mixer, self.position, part);
            self.position += part.len() as u32;
            remaining = rest;
        }
        mix
    }

    /// Blends the first pass into the part of `mix`, which starts at index `start`, that is at the end of the tail.
    fn crossfade_tail(&mut self, start: u32, mix: &mut [[f32; 2]]) {
        let extent = self.header.extent;
        let fade_count = CROSSFADE_COUNT.min(extent.tail_count);
        let fade_start = extent.get_end() - fade_count;
        let first_index = start.max(fade_start);
        let Some(part) = mix.get_mut((first_index - start) as usize..).filter(|part| !part.is_empty()) else { return };
        let first_pass = self.mix_samples(first_index - (extent.sample_count - extent.loop_start), part.len());
        for ((sample, other), elapsed_count) in part.iter_mut().zip(first_pass).zip(first_index - fade_start + 1..) {
            let progress = elapsed_count as f32 / fade_count as f32;
            *sample = [0, 1].map(|side| sample[side] + (other[side] - sample[side]) * progress);
        }
    }
}

impl Decoder for ModuleDecoder {
    fn read_samples(&mut self, start: u32, output: &mut [StereoSample]) -> Result<(), Problem> {
        output.fill([0; 2]);
        let count = output.len().min(self.header.extent.get_end().saturating_sub(start) as usize);
        if count > 0 {
            let mut mix = self.mix_samples(start, count);
            self.crossfade_tail(start, &mut mix);
            for (target, value) in output.as_flattened_mut().iter_mut().zip(mix.as_flattened()) {
                *target = quantize(value * self.header.output_gain);
            }
        }
        Ok(())
    }
}

/// Converts `value` to 16 bits. Above `KNEE` it approaches full scale without reaching it.
fn quantize(value: f32) -> i16 {
    const HEADROOM: f32 = i16::MAX as f32 - KNEE;
    let excess = value.abs() - KNEE;
    if excess <= 0.0 { value as i16 } else { (KNEE + HEADROOM * excess / (HEADROOM + excess)).copysign(value) as i16 }
}
