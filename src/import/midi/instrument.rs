//! Maps General MIDI programs and drums to the settings of note text.

use super::note::Note;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wave {
    /// A pulse wave with this duty cycle, in percent.
    Pulse(u8),
    Triangle,
    Noise,
}

/// A waveform and an envelope. The fields have the units of the settings with the same names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Instrument {
    pub(super) wave: Wave,
    pub(super) attack: u8,
    pub(super) decay: u8,
    pub(super) sustain: u8,
    pub(super) vibrato: u8,
}

impl Instrument {
    const fn new(wave: Wave, attack: u8, decay: u8, sustain: u8, vibrato: u8) -> Self {
        Self { wave, attack, decay, sustain, vibrato }
    }
}

/// The name and the instrument of each family of eight programs.
const FAMILIES: [(&str, Instrument); 16] = [
    ("piano", Instrument::new(Wave::Pulse(50), 0, 50, 25, 0)),
    ("chromatic percussion", Instrument::new(Wave::Triangle, 0, 40, 10, 0)),
    ("organ", Instrument::new(Wave::Pulse(50), 0, 0, 0, 0)),
    ("guitar", Instrument::new(Wave::Pulse(25), 0, 40, 35, 0)),
    ("bass", Instrument::new(Wave::Triangle, 0, 0, 0, 0)),
    ("strings", Instrument::new(Wave::Pulse(25), 2, 0, 0, 2)),
    ("ensemble", Instrument::new(Wave::Pulse(35), 3, 0, 0, 2)),
    ("brass", Instrument::new(Wave::Pulse(25), 1, 10, 80, 0)),
    ("reed", Instrument::new(Wave::Pulse(35), 1, 0, 0, 1)),
    ("pipe", Instrument::new(Wave::Triangle, 1, 0, 0, 2)),
    ("synth lead", Instrument::new(Wave::Pulse(50), 0, 0, 0, 1)),
    ("synth pad", Instrument::new(Wave::Triangle, 6, 0, 0, 2)),
    ("synth effects", Instrument::new(Wave::Pulse(12), 2, 60, 50, 3)),
    ("ethnic", Instrument::new(Wave::Pulse(12), 0, 30, 30, 0)),
    ("percussive", Instrument::new(Wave::Triangle, 0, 15, 0, 0)),
    ("sound effects", Instrument::new(Wave::Noise, 2, 30, 20, 0)),
];

/// The role of a key of the drum channel, in descending order of importance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Drum {
    Snare,
    Kick,
    Crash,
    Tom,
    OpenHiHat,
    ClosedHiHat,
    HandPercussion,
}

impl Drum {
    pub(super) fn from_key(key: u8) -> Self {
        match key {
            37..=40 => Self::Snare,
            35 | 36 => Self::Kick,
            49 | 52 | 55 | 57 => Self::Crash,
            41 | 43 | 45 | 47 | 48 | 50 => Self::Tom,
            46 | 51 | 53 | 59 => Self::OpenHiHat,
            42 | 44 | 54 | 69 | 70 | 82 => Self::ClosedHiHat,
            _ => Self::HandPercussion,
        }
    }
}

/// How a note is played on a chip channel.
pub(super) struct Patch {
    pub(super) instrument: Instrument,
    /// A MIDI key from `c0` to `b8`.
    pub(super) key: u8,
    /// The note's gain, adjusted for the kind of drum.
    pub(super) gain: f64,
}

impl Patch {
    pub(super) fn new(note: &Note) -> Self {
        if !note.is_drum() {
            let key = match note.key {
                key @ ..12 => key + 12,
                key @ 120.. => key - 12,
                key => key,
            };
            return Self { instrument: FAMILIES[usize::from(note.program / 8)].1, key, gain: note.gain };
        }
        let (key, decay, relative_gain) = match Drum::from_key(note.key) {
            Drum::Snare => (72, 6, 1.0),
            Drum::Kick => (36, 6, 1.0),
            Drum::Crash => (96, 36, 0.7),
            Drum::Tom => (note.key + 7, 6, 1.0),
            Drum::OpenHiHat => (108, 14, 0.4),
            Drum::ClosedHiHat => (108, 6, 0.4),
            Drum::HandPercussion => (84, 6, 0.5),
        };
        Self { instrument: Instrument::new(Wave::Noise, 0, decay, 0, 0), key, gain: note.gain * relative_gain }
    }
}

/// Returns the name of the family of `note`'s program, or `drums`.
pub(super) fn get_family_name(note: &Note) -> &'static str {
    if note.is_drum() { "drums" } else { FAMILIES[usize::from(note.program / 8)].0 }
}
