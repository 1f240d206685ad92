//! The note text parser. It stores only counters and does not allocate, so it can validate a `static` at compile time.

use super::notes::{Instrument, Note, SequenceEdit};
use super::tokenizer::{NoteParseError, Tokenizer, parse_pitch, split_once};
use super::{CHANNELS, Sample, Wave};

/// The maximum number of notes per channel, after repeats are expanded.
const MAX_NOTES: u64 = 20_000;
/// The maximum duration of a channel in ticks, which is one hour.
const MAX_TICKS: u64 = 216_000;
const MAX_REPEAT_DEPTH: usize = 32;

/// Parses `$text` as an integer in `$low..=$high`, or returns an error for the token from the enclosing function.
macro_rules! parse_number {
    ($token:expr, $text:expr, $low:literal, $high:literal) => {
        match i32::from_str_radix($text, 10) {
            Ok(value @ $low..=$high) => value,
            _ => return Err(NoteParseError::new($token, concat!("needs a number from ", $low, " to ", $high), "")),
        }
    };
}

/// The length of a sequence, in notes and in ticks.
#[derive(Clone, Copy)]
struct TrackLength {
    notes: u64,
    ticks: u64,
}

pub(super) struct NoteParser<'a> {
    pub(super) tokenizer: Tokenizer<'a>,
    samples: &'a [Sample],
    instruments: [Instrument; CHANNELS],
    lengths: [TrackLength; CHANNELS],
    pub(super) selected_channel: Option<usize>,
    /// The sequence length at each unclosed opening bracket.
    repeat_starts: [TrackLength; MAX_REPEAT_DEPTH],
    depth: usize,
}

impl<'a> NoteParser<'a> {
    pub(super) const fn new(text: &'a str, samples: &'a [Sample]) -> Self {
        let instruments = [Instrument::DEFAULT; CHANNELS];
        let empty = TrackLength { notes: 0, ticks: 0 };
        Self {
            tokenizer: Tokenizer::new(text),
            samples,
            instruments,
            lengths: [empty; _],
            selected_channel: None,
            repeat_starts: [empty; _],
            depth: 0,
        }
    }

    pub(super) const fn get_channel(&self) -> usize {
        if let Some(channel) = self.selected_channel { channel } else { CHANNELS - 1 }
    }

    /// Parses the next token. Returns `Ok(None)` at the end of the text.
    pub(super) const fn parse_next(&mut self) -> Result<Option<SequenceEdit>, NoteParseError<'a>> {
        let mut error = match self.tokenizer.next_token() {
            None if self.depth == 0 => return Ok(None),
            None => UNCLOSED_BRACKET,
            Some(token) => match (self.parse_token(token), self.lengths[self.get_channel()]) {
                (Ok(edit), TrackLength { notes: ..=MAX_NOTES, ticks: ..=MAX_TICKS }) => return Ok(Some(edit)),
                (Ok(_), _) => NoteParseError::new(
                    token,
                    "exceeds the maximum channel length",
                    "a channel holds at most 20000 notes and one hour",
                ),
                (Err(error), _) => error,
            },
        };
        error.line = self.tokenizer.line;
        Err(error)
    }

    const fn parse_token(&mut self, token: &'a str) -> Result<SequenceEdit, NoteParseError<'a>> {
        let track_length = &mut self.lengths[self.get_channel()];
        match token.as_bytes() {
            b"|" => {}
            b"[" if self.depth == MAX_REPEAT_DEPTH => {
                return Err(NoteParseError::new(token, "exceeds the maximum nesting depth of 32", ""));
            }
            b"[" => {
                self.repeat_starts[self.depth] = *track_length;
                self.depth += 1;
            }
            [b']', ..] if self.depth == 0 => return Err(NoteParseError::new("]", "has no matching '['", "")),
            [b']', ..] => {
                self.depth -= 1;
                let start = self.repeat_starts[self.depth];
                let extra_count = parse_number!(token, token.split_at(1).1, 1, 999) as u64 - 1;
                track_length.notes += (track_length.notes - start.notes) * extra_count;
                track_length.ticks += (track_length.ticks - start.ticks) * extra_count;
                return Ok(SequenceEdit::Repeat { start: start.notes as usize, extra_count });
            }
            [.., b':'] if self.depth > 0 => return Err(UNCLOSED_BRACKET),
            [.., b':'] => {
                let channel_number = parse_number!(token, token.split_at(token.len() - 1).0, 1, 4);
                self.selected_channel = Some(channel_number as usize - 1);
            }
            _ => return self.parse_note_or_setting(token),
        }
        Ok(SequenceEdit::NoOp)
    }

    const fn parse_note_or_setting(&mut self, token: &'a str) -> Result<SequenceEdit, NoteParseError<'a>> {
        let mut instrument = self.instruments[self.get_channel()];
        match split_once(token, b'=') {
            None if token.eq_ignore_ascii_case("pulse") => instrument.wave = Wave::Pulse(0),
            None if token.eq_ignore_ascii_case("triangle") => instrument.wave = Wave::Triangle,
            None if token.eq_ignore_ascii_case("noise") => instrument.wave = Wave::Noise,
            None => return self.parse_note(token, instrument),
            Some((name, value)) if name.eq_ignore_ascii_case("step") => {
                instrument.step = parse_number!(token, value, 1, 600)
            }
            Some((name, value)) if name.eq_ignore_ascii_case("duty") => {
                instrument.duty = parse_number!(token, value, 5, 95)
            }
            Some((name, value)) if name.eq_ignore_ascii_case("vol") => {
                instrument.volume = parse_number!(token, value, 0, 15)
            }
            Some((name, value)) if name.eq_ignore_ascii_case("attack") => {
                instrument.attack = parse_number!(token, value, 0, 600)
            }
            Some((name, value)) if name.eq_ignore_ascii_case("decay") => {
                instrument.decay = parse_number!(token, value, 0, 600)
            }
            Some((name, value)) if name.eq_ignore_ascii_case("sustain") => {
                instrument.sustain = parse_number!(token, value, 0, 100)
            }
            Some((name, value)) if name.eq_ignore_ascii_case("vibrato") => {
                instrument.vibrato = parse_number!(token, value, 0, 64)
            }
            Some((name, value)) if name.eq_ignore_ascii_case("sample") => match usize::from_str_radix(value, 10) {
                Ok(number @ 1..) if number <= self.samples.len() => {
                    instrument.wave = Wave::Sample { sample: self.samples[number - 1], age: 0 };
                }
                _ => {
                    return Err(NoteParseError::new(
                        token,
                        "is not a valid sample number",
                        "Sound::with_samples numbers its samples from 1",
                    ));
                }
            },
            Some((name, _)) => {
                let hint = "the settings are step, duty, vol, attack, decay, sustain, vibrato and sample";
                return Err(NoteParseError::new(name, "is not a setting", hint));
            }
        }
        match self.selected_channel {
            Some(channel) => self.instruments[channel] = instrument,
            None => self.instruments = [instrument; CHANNELS],
        }
        Ok(SequenceEdit::NoOp)
    }

    const fn parse_note(&mut self, token: &'a str, instrument: Instrument) -> Result<SequenceEdit, NoteParseError<'a>> {
        let (name, steps) = match split_once(token, b'*') {
            Some((name, steps)) => (name, parse_number!(token, steps, 1, 999)),
            None => (token, 1),
        };
        let (from, to) = if let Some(slide) = split_once(name, b'>') { slide } else { (name, name) };
        let length = (steps * instrument.step) as u32;
        let track_length = &mut self.lengths[self.get_channel()];
        track_length.ticks += length as u64;
        let pitch = match (name.as_bytes(), parse_pitch(from), parse_pitch(to)) {
            (b"-", ..) if track_length.notes == 0 => {
                return Err(NoteParseError::new("-", "has no preceding note to extend", ""));
            }
            (b"-", ..) => {
                // A note before an opening bracket is not repeated, so its extension is excluded from the repeat too.
                let mut depth = self.depth;
                while depth > 0 && self.repeat_starts[depth - 1].notes == track_length.notes {
                    depth -= 1;
                    self.repeat_starts[depth] = *track_length;
                }
                return Ok(SequenceEdit::ExtendLastNote(length));
            }
            (b".", ..) => None,
            (_, Some(from), Some(to)) => Some((from, to)),
            _ => return Err(NoteParseError::invalid_note(token, name)),
        };
        track_length.notes += 1;
        Ok(SequenceEdit::AddNote(Note { end: 0, length, pitch, instrument }))
    }
}

const UNCLOSED_BRACKET: NoteParseError = NoteParseError::new("[", "is not closed", "end it with ']2'");
