//! Builds small MIDI files, and checks their note text with the console's own parser.

mod arrangement;
mod events;
mod properties;

use std::path::Path;

use oxcade_audio::decoder::notes::Directives;
use oxcade_core::runtime_api::{NoteScore, Voice, Wave};

use super::{Arrangement, TrackSelector};
use crate::Result;

/// The pulses per quarter note of a test file. At the default tempo, a pulse lasts half a tick.
const QUARTER: u32 = 60;

/// The events of one track: each has a time in pulses, and the bytes after its delta time.
#[derive(Clone, Default)]
struct TrackBuilder {
    midi_channel: u8,
    events: Vec<(u32, Vec<u8>)>,
}

impl TrackBuilder {
    fn new(midi_channel: u8) -> Self {
        Self { midi_channel, events: Vec::new() }
    }

    fn with_event(mut self, pulse: u32, bytes: &[u8]) -> Self {
        self.events.push((pulse, bytes.into()));
        self
    }

    fn with_meta(self, pulse: u32, kind: u8, data: &[u8]) -> Self {
        self.with_event(pulse, &[&[0xff, kind, data.len() as u8], data].concat())
    }

    fn with_name(self, name: &str) -> Self {
        self.with_meta(0, 0x03, name.as_bytes())
    }

    fn with_tempo(self, pulse: u32, microseconds_per_quarter: u32) -> Self {
        self.with_meta(pulse, 0x51, &microseconds_per_quarter.to_be_bytes()[1..])
    }

    fn with_time_signature(self, pulse: u32, numerator: u8, denominator: u8) -> Self {
        self.with_meta(pulse, 0x58, &[numerator, denominator.ilog2() as u8, 24, 8])
    }

    fn with_program(self, program: u8) -> Self {
        let status = 0xc0 | self.midi_channel;
        self.with_event(0, &[status, program])
    }

    fn with_controller(self, pulse: u32, controller: u8, value: u8) -> Self {
        let status = 0xb0 | self.midi_channel;
        self.with_event(pulse, &[status, controller, value])
    }

    fn with_note(self, pulse: u32, length: u32, key: u8, velocity: u8) -> Self {
        let channel = self.midi_channel;
        self.with_event(pulse, &[0x90 | channel, key, velocity]).with_event(pulse + length, &[0x80 | channel, key, 0])
    }

    /// Adds consecutive notes of `length` pulses from the start. A key of 0 is a rest.
    fn with_keys(self, length: u32, keys: &[u8]) -> Self {
        let notes = (0..).zip(keys).filter(|&(_, &key)| key > 0);
        notes.fold(self, |track, (index, &key)| track.with_note(index * length, length, key, 100))
    }

    fn encode_chunk(mut self) -> Vec<u8> {
        self.events.sort_by_key(|(pulse, _)| *pulse);
        let mut data = Vec::new();
        let mut previous_pulse = 0;
        for (pulse, bytes) in self.events {
            let delta = pulse - previous_pulse;
            let shifts = [21, 14, 7].into_iter().filter(|shift| delta >> shift > 0);
            data.extend(shifts.map(|shift| (delta >> shift) as u8 | 0x80));
            data.push(delta as u8 & 0x7f);
            data.extend(bytes);
            previous_pulse = pulse;
        }
        data.extend([0, 0xff, 0x2f, 0]);
        [b"MTrk", &(data.len() as u32).to_be_bytes()[..], &data].concat()
    }
}

fn encode_file(file_type: u8, division: u16, tracks: &[TrackBuilder]) -> Vec<u8> {
    let header = [b"MThd\0\0\0\x06\0", &[file_type, 0, tracks.len() as u8][..], &division.to_be_bytes()].concat();
    header.into_iter().chain(tracks.iter().cloned().flat_map(TrackBuilder::encode_chunk)).collect()
}

fn arrange_bytes(bytes: &[u8], selectors: &[&str]) -> Result<Arrangement> {
    let selectors: Vec<TrackSelector> = selectors.iter().map(|&selector| selector.into()).collect();
    Arrangement::parse(Path::new("song.mid"), bytes, &selectors)
}

fn arrange_tracks(tracks: &[TrackBuilder]) -> Arrangement {
    arrange_bytes(&encode_file(1, QUARTER as u16, tracks), &[]).unwrap()
}

fn parse_directives(text: &str) -> Directives {
    Directives::parse(text, NoteScore::parse(text).unwrap().ticks()).unwrap()
}

/// Returns the voice of the 1-based `channel_number` at each tick of `text`.
fn list_voices(text: &str, channel_number: usize) -> Vec<Voice> {
    let score = NoteScore::parse(text).unwrap();
    (0..score.ticks()).map(|tick| score.get_chip_frame(tick)[channel_number - 1]).collect()
}

/// Returns the tick and the MIDI key of each change of pitch on a channel. The key of silence is 0.
fn list_key_changes(text: &str, channel_number: usize) -> Vec<(u32, u8)> {
    let to_key = |voice: &Voice| (69.0 + 12.0 * (f64::from(voice.millihertz) / 440_000.0).log2()).round() as u8;
    let mut changes: Vec<(u32, u8)> = (0..).zip(list_voices(text, channel_number).iter().map(to_key)).collect();
    changes.dedup_by_key(|(_, key)| *key);
    changes
}

fn list_keys(text: &str, channel_number: usize) -> Vec<u8> {
    list_key_changes(text, channel_number).into_iter().map(|(_, key)| key).collect()
}
