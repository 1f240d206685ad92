//! Parses a MIDI file, and merges its tracks into one list of timed events.

use std::path::Path;

use midly::{EventIter, Format, MetaMessage, MidiMessage, Timing, TrackEventKind};

use super::tempo_map::{TICKS_PER_SECOND, TempoMap};
use crate::{Error, Result};

const MAX_EVENT_COUNT: usize = 1_000_000;
const MAX_NOTE_COUNT: usize = 200_000;
const MAX_TRACK_COUNT: usize = 1000;
/// The length to which a track's name is shortened, in characters.
const MAX_NAME_LENGTH: usize = 60;

pub(super) struct Event<'a> {
    /// The time since the start, in the file's unit.
    pulse: u64,
    /// The time since the start, in ticks.
    pub(super) time: f64,
    pub(super) track_index: usize,
    pub(super) kind: TrackEventKind<'a>,
}

impl Event<'_> {
    fn is_note_start(&self) -> bool {
        matches!(self.kind, TrackEventKind::Midi { message: MidiMessage::NoteOn { vel, .. }, .. } if vel > 0)
    }
}

/// The events of all tracks, in playback order.
pub(super) struct Sequence<'a> {
    pub(super) events: Vec<Event<'a>>,
    pub(super) tempo_map: TempoMap,
    /// Whether the file has type 0, whose MIDI channels are treated as its tracks.
    pub(super) has_channel_tracks: bool,
    /// The name of each track chunk, which can be empty.
    pub(super) track_names: Vec<String>,
    pub(super) warnings: Vec<String>,
}

impl<'a> Sequence<'a> {
    pub(super) fn parse(path: &Path, bytes: &'a [u8]) -> Result<Self> {
        let to_error = |error: midly::Error| {
            Error::new(path, format!("it is not a readable MIDI file: {}", error.kind().message()))
                .hint("export it as a standard MIDI file of type 0 or 1")
        };
        let (header, chunks) = midly::parse(bytes).map_err(to_error)?;
        let declared_track_count = chunks.size_hint().0;
        let tracks = chunks.take(MAX_TRACK_COUNT + 1).collect::<midly::Result<Vec<_>>>().map_err(to_error)?;
        if tracks.len() > MAX_TRACK_COUNT {
            return Err(Error::new(path, format!("the MIDI file has more than {MAX_TRACK_COUNT} tracks")));
        }
        if header.format == Format::Sequential && tracks.len() > 1 {
            return Err(Error::new(path, "MIDI files of type 2 are not supported").hint("export it as type 0 or 1"));
        }
        let mut sequence = Self {
            events: Vec::new(),
            tempo_map: TempoMap::new(),
            has_channel_tracks: header.format == Format::SingleTrack && tracks.len() == 1,
            track_names: Vec::new(),
            warnings: Vec::new(),
        };
        if tracks.len() < declared_track_count {
            let track_count = tracks.len();
            sequence
                .warnings
                .push(format!("the file is truncated: it has {track_count} of {declared_track_count} tracks"));
        }
        for track in tracks {
            sequence.append_track(path, track)?;
        }
        let note_count = sequence.events.iter().filter(|event| event.is_note_start()).count();
        if note_count > MAX_NOTE_COUNT {
            let message = format!("the MIDI file has {note_count} notes, and the limit is {MAX_NOTE_COUNT}");
            return Err(Error::new(path, message));
        }
        sequence.events.sort_by_key(|event| event.pulse);
        sequence.assign_times(path, header.timing)?;
        Ok(sequence)
    }

    fn append_track(&mut self, path: &Path, mut track: EventIter<'a>) -> Result<()> {
        let track_index = self.track_names.len();
        let mut name = String::new();
        let mut pulse = 0;
        let mut running_status = None;
        let mut is_complete = false;
        while !is_complete && let Some(Ok(event)) = track.next() {
            if self.events.len() == MAX_EVENT_COUNT {
                return Err(Error::new(path, format!("the MIDI file has more than {MAX_EVENT_COUNT} events")));
            }
            // The standard ends running status at a meta or system event, but some sequencers rely on it afterwards.
            running_status = track.running_status().or(running_status);
            *track.running_status_mut() = running_status;
            pulse += u64::from(event.delta.as_int());
            match event.kind {
                TrackEventKind::Meta(MetaMessage::TrackName(bytes)) if name.is_empty() => name = decode_name(bytes),
                TrackEventKind::Meta(MetaMessage::EndOfTrack) => is_complete = true,
                _ => {}
            }
            self.events.push(Event { pulse, time: 0.0, track_index, kind: event.kind });
        }
        if !is_complete {
            let number = track_index + 1;
            self.warnings.push(format!("track {number} is truncated or corrupt, so only its start was read"));
        }
        self.track_names.push(name);
        Ok(())
    }

    /// Builds the tempo map, and sets the time of each event.
    fn assign_times(&mut self, path: &Path, timing: Timing) -> Result<()> {
        let pulses_per_unit = match timing {
            Timing::Metrical(pulses_per_quarter) => f64::from(pulses_per_quarter.as_int()),
            Timing::Timecode(frame_rate, pulses_per_frame) => {
                f64::from(frame_rate.as_f32()) * f64::from(pulses_per_frame)
            }
        };
        if pulses_per_unit == 0.0 {
            return Err(Error::new(path, "it is not a readable MIDI file: its time division is 0"));
        }
        for event in &mut self.events {
            let units = event.pulse as f64 / pulses_per_unit;
            event.time = match timing {
                Timing::Metrical(_) => self.tempo_map.to_time(units),
                Timing::Timecode(..) => units * TICKS_PER_SECOND,
            };
            if let TrackEventKind::Meta(MetaMessage::Tempo(microseconds)) = event.kind
                && microseconds > 0
            {
                self.tempo_map.push_change(event.time, microseconds.as_int());
            }
        }
        Ok(())
    }
}

/// Decodes a track's name from UTF-8 or else Windows-1252, as one line without control characters.
fn decode_name(bytes: &[u8]) -> String {
    let encoding = if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    let name: String = encoding.decode(bytes).0.trim_start().chars().take(MAX_NAME_LENGTH).collect();
    name.replace(|character: char| character.is_control() || character.is_whitespace(), " ").trim().into()
}
