//! A module in the form that the player reads: the same for every format, with its jumps and loops unrolled.

use oxcade_core::runtime_api::WaveformLoop;
use serde::{Deserialize, Serialize};

use super::cell::{Cell, LfoShape, NoteAction};
use super::envelope::Envelope;

/// The sample rate of every module, in Hz.
pub const SAMPLE_RATE: u32 = 48_000;

/// The file format, which selects the playback rules of its tracker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ModuleFormat {
    /// ProTracker.
    #[default]
    Mod,
    /// FastTracker 2.
    Xm,
    /// Scream Tracker 3.
    S3m,
    /// Impulse Tracker.
    It,
}

/// A module without its PCM data. A *tick* is the tracker's tick, whose length depends on the tempo.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Song {
    /// The playback rules.
    pub format: ModuleFormat,
    /// Whether a unit of period is 1/64 semitone. Otherwise it is a quarter of the Amiga's unit.
    pub has_linear_periods: bool,
    /// Whether slides stop at the limits of ProTracker's three octaves.
    pub has_amiga_limits: bool,
    /// Whether a centred voice has 71% of its gain on each side, instead of 50%.
    pub has_equal_power_pan: bool,
    /// Impulse Tracker's "old effects" option.
    pub has_old_effects: bool,
    /// Impulse Tracker's "compatible Gxx" option.
    pub has_compatible_glide: bool,
    /// The gain of the mix.
    pub gain: f32,
    /// The initial global volume, from 0 to 128.
    pub global_volume: u8,
    /// The initial state of each channel.
    pub channels: Vec<ChannelSetup>,
    /// The instruments. In a module that has none, there is one for each sample.
    pub instruments: Vec<Instrument>,
    /// The samples of all instruments.
    pub samples: Vec<Sample>,
    /// Each distinct cell.
    pub cells: Vec<Cell>,
    /// Each distinct row.
    pub rows: Vec<Row>,
    /// One pass through the song, as indices into `rows`. It is not empty.
    pub sequence: Vec<u32>,
    /// The index into `sequence` at which playback continues after the last row.
    pub loop_index: usize,
}

/// The initial state of a channel.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ChannelSetup {
    /// The channel volume, from 0 to 64.
    pub volume: u8,
    /// The stereo position.
    pub pan: Pan,
}

/// A stereo position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Pan {
    /// From 0 (left) to 256 (right).
    Position(u16),
    /// In the centre, with the right side inverted.
    Surround,
}

/// The duration of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RowTiming {
    /// The number of ticks in a row without a delay, which is at least 1.
    pub speed: u16,
    /// The number of ticks in this row, which is at least 1.
    pub tick_count: u16,
    /// The tempo of the first tick, in beats per minute. A beat has 24 ticks.
    pub tempo: u16,
    /// The change of tempo on each later tick.
    pub tempo_slide: i8,
}

impl RowTiming {
    /// The lowest tempo.
    pub const MIN_TEMPO: u16 = 32;

    /// Returns the tempo on the row's tick with index `tick`.
    pub fn get_tempo(&self, tick: u16) -> u16 {
        let tempo = i32::from(self.tempo) + i32::from(self.tempo_slide) * i32::from(tick);
        tempo.clamp(Self::MIN_TEMPO.into(), self.tempo.max(255).into()) as u16
    }

    /// Returns the number of samples in the row's tick with index `tick`. It is rounded down, as trackers do.
    pub fn get_tick_length(&self, tick: u16) -> u32 {
        SAMPLE_RATE * 5 / 2 / u32::from(self.get_tempo(tick))
    }

    /// Returns the number of samples in the row.
    pub fn count_samples(&self) -> u32 {
        (0..self.tick_count).map(|tick| self.get_tick_length(tick)).sum()
    }
}

/// A row of a pattern, as it is played.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Row {
    /// The duration.
    pub timing: RowTiming,
    /// The cells that are not empty: a channel's index, and an index into [`Song::cells`].
    pub cells: Vec<(u8, u32)>,
}

/// A recording that an instrument plays.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sample {
    /// The offset of its values in the PCM data, in bytes. A right channel follows the whole left channel.
    pub offset: usize,
    /// The number of values in each channel.
    pub length: u32,
    /// Whether a value has 16 bits instead of 8.
    pub is_16_bit: bool,
    /// Whether it has two channels.
    pub is_stereo: bool,
    /// The loop.
    pub main_loop: Option<WaveformLoop>,
    /// The loop that replaces `main_loop` until the note is released.
    pub sustain_loop: Option<WaveformLoop>,
    /// The rate at which note 60 plays it without `finetune`, in Hz. It is at least 1.
    pub rate: u32,
    /// The detuning, in 1/128 semitone.
    pub finetune: i8,
    /// The default note volume, from 0 to 64.
    pub volume: u8,
    /// The gain, which no effect changes.
    pub gain: f32,
    /// The default stereo position, from 0 to 256.
    pub pan: Option<u16>,
    /// The vibrato of every note.
    pub vibrato: AutoVibrato,
}

/// A vibrato that belongs to a sample.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct AutoVibrato {
    /// The waveform.
    pub shape: LfoShape,
    /// The phase increment of a tick, in 1/256 cycle.
    pub speed: u8,
    /// The final amplitude, in 1/64 semitone. A negative value inverts the waveform.
    pub depth: i16,
    /// The fraction of `depth` that the amplitude gains on each tick.
    pub sweep: f32,
}

/// A range of notes that play one sample.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct KeyZone {
    /// The lowest note. The zone ends at that of the next zone.
    pub first_note: u8,
    /// An index into [`Song::samples`].
    pub sample: Option<u16>,
    /// The number of semitones that are added to a note.
    pub transpose: i8,
}

/// What makes an earlier note of the same channel and instrument a duplicate of a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DuplicateCheck {
    /// It has the same note.
    Note,
    /// It has the same sample.
    Sample,
    /// Nothing more.
    Instrument,
}

/// A set of samples with envelopes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Instrument {
    /// The zones, in ascending order.
    pub zones: Vec<KeyZone>,
    /// The envelopes of volume (0 to 64), pan and pitch (-32 to 32).
    pub envelopes: [Option<Envelope>; 3],
    /// Whether the third envelope controls the filter instead of the pitch.
    pub has_filter_envelope: bool,
    /// The fraction of the full volume that a fading note loses on each tick.
    pub fade_step: f32,
    /// The gain, which no effect changes.
    pub gain: f32,
    /// The default stereo position, from 0 to 256.
    pub pan: Option<u16>,
    /// The change of stereo position for two semitones.
    pub pitch_pan_separation: i8,
    /// The note that `pitch_pan_separation` does not move.
    pub pitch_pan_center: u8,
    /// The largest random change of a note's gain, in percent.
    pub volume_variation: u8,
    /// The largest random change of a note's stereo position.
    pub pan_variation: u16,
    /// What happens to a note when the next one starts on its channel.
    pub new_note_action: NoteAction,
    /// Which earlier notes are duplicates of a new one, and what happens to them.
    pub duplicate_rule: Option<(DuplicateCheck, NoteAction)>,
    /// The initial cutoff of the filter, from 0 to 127.
    pub cutoff: Option<u8>,
    /// The initial resonance of the filter, from 0 to 127.
    pub resonance: Option<u8>,
}

impl Instrument {
    /// Returns the index of the sample that `note` plays, and the transposed note.
    pub fn map_note(&self, note: u8) -> Option<(u16, u8)> {
        let zone = self.zones.iter().rfind(|zone| zone.first_note <= note)?;
        Some((zone.sample?, note.saturating_add_signed(zone.transpose)))
    }
}
