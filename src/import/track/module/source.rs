//! A module as its file describes it, before its order list is unrolled.

use std::collections::BTreeSet;
use std::ops::Range;

use oxcade_audio::decoder::module::{Instrument, KeyZone, Note, NoteAction, Sample, Song};
use oxcade_core::runtime_api::WaveformLoop;
use xmrs::prelude::CellNote;
use xmrs::tracker::import::raw::{PatternSlot, RawModule};

use super::pcm::Pcm;

/// The most channels, and the most rows in a pattern, that any tracker saves.
pub(super) const MAX_CHANNEL_COUNT: usize = 128;
pub(super) const MAX_PATTERN_LENGTH: usize = 1024;
/// The number of rows in a pattern that the file does not store.
pub(super) const DEFAULT_PATTERN_LENGTH: usize = 64;
pub(super) const ADPCM_ERROR: &str = "it has samples in ModPlug's ADPCM compression, which is not supported";
pub(super) const PLUGIN_WARNING: &str = "effect and instrument plugins are not played";
pub(super) const TRUNCATION_WARNING: &str = "the file is truncated, so some samples are incomplete";

/// A cell that is not empty, with the format's own codes for volume and effect.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) channel: u8,
    pub(super) note: Option<Note>,
    pub(super) instrument: Option<u8>,
    pub(super) volume: u8,
    pub(super) command: u8,
    pub(super) parameter: u8,
}

/// An entry of the order list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Pattern(usize),
    Separator,
    End,
}

impl Order {
    /// Interprets an entry of an S3M or IT file.
    pub(super) fn from_marked_byte(byte: u8) -> Self {
        match byte {
            254 => Self::Separator,
            255 => Self::End,
            _ => Self::Pattern(byte.into()),
        }
    }
}

#[derive(Default)]
pub(super) struct Source {
    /// The song, without its cells, rows and sequence.
    pub(super) song: Song,
    pub(super) pcm: Vec<u8>,
    pub(super) orders: Vec<Order>,
    /// The index of the order that follows the last one.
    pub(super) restart_order: usize,
    /// The slots of each row of each pattern. A pattern has at least one row.
    pub(super) patterns: Vec<Vec<Vec<Slot>>>,
    /// The indices of the channels whose notes are not played.
    pub(super) muted_channels: Vec<u8>,
    pub(super) speed: u16,
    pub(super) tempo: u16,
    pub(super) rows_per_beat: u16,
    /// Whether Scream Tracker's volume slides also run on a row's first tick.
    pub(super) has_fast_slides: bool,
    pub(super) warnings: BTreeSet<String>,
}

impl Source {
    /// Creates a source with `song`, and with the patterns, orders and initial timing of `raw`.
    ///
    /// `empty_volume` is the code of an empty volume column, and `transpose` is added to each note.
    pub(super) fn new(song: Song, raw: &impl RawModule, empty_volume: u8, transpose: u8) -> Self {
        let convert_row = |row: &Vec<PatternSlot>| {
            let slots = row.iter().zip(0..MAX_CHANNEL_COUNT as u8).map(|(slot, channel)| Slot {
                channel,
                note: convert_note(slot.note, transpose),
                instrument: slot.instrument.map(|index| index as u8),
                volume: slot.volume,
                command: slot.effect_type,
                parameter: slot.effect_parameter,
            });
            let has_codes = |slot: &Slot| (slot.volume, slot.command, slot.parameter) != (empty_volume, 0, 0);
            slots.filter(|slot| slot.note.is_some() || slot.instrument.is_some() || has_codes(slot)).collect()
        };
        let patterns = raw.raw_patterns().map(|rows| match rows.first() {
            Some(row) if !row.is_empty() => rows.iter().map(convert_row).collect(),
            _ => vec![Vec::new(); DEFAULT_PATTERN_LENGTH],
        });
        Self {
            song,
            patterns: patterns.collect(),
            orders: raw.raw_orders().iter().map(|&index| Order::Pattern(index.into())).collect(),
            speed: raw.raw_initial_speed().filter(|&speed| speed > 0).unwrap_or(6).into(),
            tempo: raw.raw_initial_bpm().filter(|&tempo| tempo >= 32).unwrap_or(125).into(),
            rows_per_beat: 4,
            ..Self::default()
        }
    }

    pub(super) fn add_warning(&mut self, message: impl Into<String>) {
        self.warnings.insert(message.into());
    }

    /// Adds `sample` with the values of `pcm`, and returns its index unless it is empty.
    pub(super) fn add_sample(&mut self, mut sample: Sample, pcm: Pcm) -> Option<u16> {
        if pcm.get_length() < sample.length {
            self.add_warning(TRUNCATION_WARNING);
        }
        sample.offset = self.pcm.len();
        sample.length = pcm.get_length();
        sample.is_16_bit = pcm.is_16_bit;
        sample.is_stereo = pcm.is_stereo;
        self.pcm.extend_from_slice(&pcm.bytes);
        sample.main_loop = sample.main_loop.and_then(|it| clamp_loop(it, sample.length));
        sample.sustain_loop = sample.sustain_loop.and_then(|it| clamp_loop(it, sample.length));
        sample.volume = sample.volume.min(64);
        let index = u16::try_from(self.song.samples.len()).ok().filter(|_| sample.length > 0)?;
        self.song.samples.push(sample);
        Some(index)
    }

    /// Adds an instrument that plays `sample` for every note.
    pub(super) fn add_plain_instrument(&mut self, sample: Option<u16>) {
        let zones = vec![KeyZone { first_note: 0, sample, transpose: 0 }];
        self.song.instruments.push(Instrument { zones, gain: 1.0, ..Instrument::default() });
    }
}

fn convert_note(note: CellNote, transpose: u8) -> Option<Note> {
    match note {
        CellNote::Empty => None,
        CellNote::Play(pitch) => Some(Note::Play(pitch as u8 + transpose)),
        CellNote::KeyOff => Some(Note::Stop(NoteAction::Release)),
        CellNote::NoteCut => Some(Note::Stop(NoteAction::Cut)),
        CellNote::NoteFade => Some(Note::Stop(NoteAction::Fade)),
    }
}

/// Returns the loop over `range`, unless that is empty.
pub(super) fn create_loop(range: Range<u32>, backward_count: u32) -> Option<WaveformLoop> {
    (!range.is_empty()).then_some(WaveformLoop { start: range.start, end: range.end, backward_count })
}

/// Returns the part of `sample_loop` that is inside a sample with `length` values.
fn clamp_loop(sample_loop: WaveformLoop, length: u32) -> Option<WaveformLoop> {
    let excess = sample_loop.end.saturating_sub(length);
    create_loop(sample_loop.start..sample_loop.end - excess, sample_loop.backward_count.saturating_sub(excess))
}

/// Merges neighbouring `keys` with the same sample and transposition.
pub(super) fn merge_zones(keys: impl Iterator<Item = KeyZone>) -> Vec<KeyZone> {
    let mut zones: Vec<KeyZone> = keys.collect();
    zones.dedup_by_key(|zone| (zone.sample, zone.transpose));
    zones
}

/// Returns `points` with each tick raised to at least the one before it, and each value clamped to `min..=max`.
pub(super) fn repair_points(points: impl Iterator<Item = (u16, i16)>, min: i8, max: i8) -> Vec<(u16, i8)> {
    let repair_point = |min_tick: &mut u16, (tick, value): (u16, i16)| {
        *min_tick = tick.max(*min_tick);
        Some((*min_tick, value.clamp(min.into(), max.into()) as i8))
    };
    points.scan(0, repair_point).collect()
}
