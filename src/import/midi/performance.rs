//! Interprets the events as a General MIDI synthesizer does, and collects the notes and the loop markers.

use std::collections::BTreeMap;

use midly::{MetaMessage, MidiMessage, TrackEventKind};

use super::note::Note;
use super::sequence::{Event, Sequence};
use super::tempo_map::{TICKS_PER_SECOND, TempoMap, round_to_tick};

/// The most notes that sound on one MIDI channel. One more ends the oldest.
const MAX_POLYPHONY: usize = 128;
/// The most ticks for which a note that is never ended outlasts the file's last note event.
const MAX_FINAL_TICKS: f64 = 2.0 * TICKS_PER_SECOND;
/// For this many ticks after a held key is pressed again, a note-off event belongs to the earlier note.
const MAX_OVERLAP_TICKS: f64 = 2.0;
/// The longest unit, in ticks, to which a note's length is rounded.
const MAX_LENGTH_UNIT: f64 = 10.0;

const VOLUME_CONTROLLER: u8 = 7;
const EXPRESSION_CONTROLLER: u8 = 11;
const SUSTAIN_CONTROLLER: u8 = 64;
const LOOP_START_CONTROLLER: u8 = 111;
const ALL_SOUND_OFF: u8 = 120;
const RESET_CONTROLLERS: u8 = 121;
const ALL_NOTES_OFF: u8 = 123;

/// The notes of a file, and what else its events say about them.
#[derive(Default)]
pub(super) struct Performance {
    /// The audible notes, ordered by start tick and then from the highest key.
    pub(super) notes: Vec<Note>,
    /// The gain of a loud note in this file.
    pub(super) reference_gain: f64,
    pub(super) loop_start: Option<u32>,
    pub(super) loop_end: Option<u32>,
    /// Whether the first key signature has flats.
    pub(super) prefers_flats: bool,
}

impl Performance {
    pub(super) fn new(sequence: &Sequence) -> Self {
        let mut performance = Self::default();
        let mut ports = vec![0; sequence.track_names.len()];
        let mut channels = BTreeMap::new();
        let mut key_signature = None;
        let mut last_note_time = 0.0;
        for event in &sequence.events {
            let tick = round_to_tick(event.time);
            match event.kind {
                TrackEventKind::Midi { message: MidiMessage::Controller { controller, .. }, .. }
                    if controller == LOOP_START_CONTROLLER =>
                {
                    performance.loop_start.get_or_insert(tick);
                }
                TrackEventKind::Midi { channel, message } => {
                    let index = channel.as_int();
                    let track_number = 1 + if sequence.has_channel_tracks { index.into() } else { event.track_index };
                    let state = channels.entry((ports[event.track_index], index));
                    let state = state.or_insert_with(|| MidiChannel::new(index, &sequence.tempo_map));
                    state.apply_message(event, track_number, message);
                    if matches!(message, MidiMessage::NoteOn { .. } | MidiMessage::NoteOff { .. }) {
                        last_note_time = event.time;
                    }
                }
                TrackEventKind::Meta(MetaMessage::MidiPort(port)) => ports[event.track_index] = port.as_int(),
                TrackEventKind::Meta(MetaMessage::KeySignature(sharp_count, _)) => {
                    key_signature.get_or_insert(sharp_count);
                }
                TrackEventKind::Meta(MetaMessage::Marker(text) | MetaMessage::CuePoint(text)) => {
                    performance.apply_marker(text, tick);
                }
                _ => {}
            }
        }
        let end_time = sequence.events.last().map_or(0.0, |event| event.time).min(last_note_time + MAX_FINAL_TICKS);
        for mut channel in channels.into_values() {
            channel.end_notes(end_time, |_| true);
            performance.notes.append(&mut channel.ended_notes);
        }
        performance.notes.sort_by_key(|note| (note.start, u8::MAX - note.key));
        performance.reference_gain = find_reference_gain(&performance.notes);
        performance.prefers_flats = key_signature.is_some_and(|sharp_count| sharp_count < 0);
        performance
    }

    /// Records a marker whose `text` is `loopStart` or `loopEnd`, ignoring case, spaces and punctuation.
    fn apply_marker(&mut self, text: &[u8], tick: u32) {
        let name: Vec<u8> =
            text.iter().filter(|byte| byte.is_ascii_alphanumeric()).map(u8::to_ascii_lowercase).collect();
        match &name[..] {
            b"loopstart" => self.loop_start = self.loop_start.or(Some(tick)),
            b"loopend" => self.loop_end = self.loop_end.or(Some(tick)),
            _ => {}
        }
    }
}

/// Returns the gain that 5% of `notes` exceed.
fn find_reference_gain(notes: &[Note]) -> f64 {
    let mut gains: Vec<f64> = notes.iter().map(|note| note.gain).collect();
    gains.sort_by(f64::total_cmp);
    gains.get(gains.len() * 19 / 20).copied().unwrap_or(1.0)
}

/// A note that has started and not ended.
struct ActiveNote {
    track_number: usize,
    key: u8,
    program: u8,
    velocity: u8,
    /// The highest gain of the channel since the note started, so that a note that fades in is not silent.
    channel_gain: f64,
    start_time: f64,
    /// When its key was released. The sustain pedal has held it since.
    release_time: Option<f64>,
    /// Whether it ended a note of the same key, whose note-off event has not arrived.
    has_pending_note_off: bool,
}

/// The controllers and the notes of one MIDI channel.
struct MidiChannel<'a> {
    index: u8,
    tempo_map: &'a TempoMap,
    program: u8,
    volume: u8,
    expression: u8,
    is_sustained: bool,
    active_notes: Vec<ActiveNote>,
    ended_notes: Vec<Note>,
}

impl<'a> MidiChannel<'a> {
    fn new(index: u8, tempo_map: &'a TempoMap) -> Self {
        Self {
            index,
            tempo_map,
            program: 0,
            volume: 100,
            expression: 127,
            is_sustained: false,
            active_notes: Vec::new(),
            ended_notes: Vec::new(),
        }
    }

    fn apply_message(&mut self, event: &Event, track_number: usize, message: MidiMessage) {
        match message {
            MidiMessage::NoteOn { key, vel } if vel > 0 => {
                self.start_note(event.time, track_number, key.as_int(), vel.as_int());
            }
            MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. } => {
                self.release_key(event.time, track_number, key.as_int());
            }
            MidiMessage::ProgramChange { program } => self.program = program.as_int(),
            MidiMessage::Controller { controller, value } => {
                self.set_controller(event.time, controller.as_int(), value.as_int());
            }
            _ => return,
        }
        let is_sustained = self.is_sustained;
        self.end_notes(event.time, |note| note.release_time.is_some() && !is_sustained);
    }

    fn start_note(&mut self, time: f64, track_number: usize, key: u8, velocity: u8) {
        let is_same_key = |note: &ActiveNote| note.track_number == track_number && note.key == key;
        let has_pending_note_off =
            self.active_notes.iter().any(|note| is_same_key(note) && note.release_time.is_none());
        self.end_notes(time, is_same_key);
        if self.active_notes.len() == MAX_POLYPHONY {
            let oldest_start_time = self.active_notes[0].start_time;
            self.end_notes(time, |note| note.start_time <= oldest_start_time);
        }
        self.active_notes.push(ActiveNote {
            track_number,
            key,
            program: self.program,
            velocity,
            channel_gain: self.get_gain(),
            start_time: time,
            release_time: None,
            has_pending_note_off,
        });
    }

    fn release_key(&mut self, time: f64, track_number: usize, key: u8) {
        let Some(note) = self.active_notes.iter_mut().find(|note| note.track_number == track_number && note.key == key)
        else {
            return;
        };
        if note.has_pending_note_off && time - note.start_time <= MAX_OVERLAP_TICKS {
            note.has_pending_note_off = false;
        } else {
            note.release_time.get_or_insert(time);
        }
    }

    fn set_controller(&mut self, time: f64, controller: u8, value: u8) {
        match controller {
            VOLUME_CONTROLLER => self.volume = value,
            EXPRESSION_CONTROLLER => self.expression = value,
            SUSTAIN_CONTROLLER => self.is_sustained = value >= 64,
            ALL_SOUND_OFF => self.end_notes(time, |_| true),
            RESET_CONTROLLERS => {
                self.expression = 127;
                self.is_sustained = false;
            }
            ALL_NOTES_OFF => {
                for note in &mut self.active_notes {
                    note.release_time.get_or_insert(time);
                }
            }
            _ => {}
        }
        let gain = self.get_gain();
        for note in &mut self.active_notes {
            // A controller at the time of the note-on event sets the note's initial gain, even if it follows the event.
            note.channel_gain = if note.start_time == time { gain } else { note.channel_gain.max(gain) };
        }
    }

    fn get_gain(&self) -> f64 {
        f64::from(self.volume) / 127.0 * f64::from(self.expression) / 127.0
    }

    /// Ends each active note for which `is_ended` returns true, at `time`. A silent one is discarded.
    fn end_notes(&mut self, time: f64, is_ended: impl Fn(&ActiveNote) -> bool) {
        for note in self.active_notes.extract_if(.., |note| is_ended(note)).filter(|note| note.channel_gain > 0.0) {
            let start = round_to_tick(note.start_time);
            let min_end = start.saturating_add(1);
            self.ended_notes.push(Note {
                track_number: note.track_number,
                midi_channel: self.index,
                key: note.key,
                program: note.program,
                gain: f64::from(note.velocity) / 127.0 * note.channel_gain,
                start,
                release: round_to_tick(note.release_time.unwrap_or(time)).max(min_end),
                end: round_to_tick(quantize_end_time(self.tempo_map, note.start_time, time)).max(min_end),
            });
        }
    }
}

/// Moves `end_time` so that the note lasts whole sixteenth notes, or a shorter unit at a slow tempo. Sequencers release
/// a key slightly early or late, which would otherwise fill the text with short rests.
fn quantize_end_time(tempo_map: &TempoMap, start_time: f64, end_time: f64) -> f64 {
    let mut unit = tempo_map.get_ticks_per_quarter(start_time) / 4.0;
    while unit > MAX_LENGTH_UNIT {
        unit /= 2.0;
    }
    start_time + ((end_time - start_time) / unit).round().max(1.0) * unit
}
