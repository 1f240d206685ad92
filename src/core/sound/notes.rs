//! Notes and sequences, and the evaluation of their pitch and volume envelopes at a given tick.

use super::tokenizer::STEPS_PER_SEMITONE;
use super::{Voice, Wave};
use crate::{lerp, sin};

/// The pitch `c4`, at which a sample plays at its native rate.
pub(super) const MIDDLE_C: i32 = 4 * 12 * STEPS_PER_SEMITONE;
pub(super) const MIDDLE_C_MILLIHERTZ: u32 = TOP_OCTAVE[0] as u32 >> 4;
/// The frequencies of `c8` to `c9`, in millihertz.
const TOP_OCTAVE: [i32; 13] = [
    4_186_009, 4_434_922, 4_698_636, 4_978_032, 5_274_041, 5_587_652, 5_919_911, 6_271_927, 6_644_875, 7_040_000,
    7_458_620, 7_902_133, 8_372_018,
];

/// The waveform, step length and envelope settings of a note.
#[derive(Clone, Copy, Debug)]
pub(super) struct Instrument {
    pub(super) wave: Wave,
    pub(super) duty: i32,
    pub(super) step: i32,
    pub(super) volume: i32,
    pub(super) attack: i32,
    pub(super) decay: i32,
    pub(super) sustain: i32,
    pub(super) vibrato: i32,
}

impl Instrument {
    pub(super) const DEFAULT: Instrument =
        Instrument { wave: Wave::Pulse(0), duty: 50, step: 6, volume: 10, attack: 0, decay: 0, sustain: 0, vibrato: 0 };
}

/// A note or rest that lasts `length` ticks and ends at tick `end` of its sequence.
#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub(super) end: u32,
    pub(super) length: u32,
    /// The start and end pitch, or `None` for a rest.
    pub(super) pitch: Option<(i32, i32)>,
    pub(super) instrument: Instrument,
}

/// The change that one token makes to the current channel's sequence.
pub(super) enum SequenceEdit {
    NoOp,
    AddNote(Note),
    /// Extends the last note by this many ticks.
    ExtendLastNote(u32),
    /// Appends `extra_count` copies of the notes from index `start` onwards.
    Repeat {
        start: usize,
        extra_count: u64,
    },
}

/// The notes of one channel, in playback order.
#[derive(Clone, Debug, Default)]
pub(super) struct NoteSequence(Vec<Note>);

impl NoteSequence {
    pub(super) fn ticks(&self) -> u32 {
        self.0.last().map_or(0, |note| note.end)
    }

    /// Returns the voice at `tick`, or `None` past the end of the sequence.
    pub(super) fn get_voice(&self, tick: u32) -> Option<Voice> {
        let note = self.0.get(self.0.partition_point(|note| note.end <= tick))?;
        let Some((from, to)) = note.pitch else { return Some(Voice::default()) };
        let age = (tick + note.length - note.end) as i32;
        let length = note.length as i32;
        let Instrument { wave, duty, volume, attack, decay, sustain, vibrato, .. } = note.instrument;
        let peak = volume * 17;
        let volume = match age - attack {
            ..0 => lerp(0, peak, age + 1, attack + 1),
            _ if decay == 0 => peak,
            decay_ticks => lerp(peak, peak * sustain / 100, decay_ticks, decay),
        };
        // Lower the volume on the last tick to separate notes of equal pitch. A sample restarts, so it is exempt.
        let is_release_tick = length > 3 && age == length - 1 && !matches!(wave, Wave::Sample { .. });
        let volume = if is_release_tick { volume / 3 } else { volume };
        let pitch = lerp(from, to, age, (length - 1).max(1)) + sin(age * 36, vibrato);
        let wave = match wave {
            Wave::Pulse(_) => Wave::Pulse(duty as u8),
            Wave::Sample { sample, .. } => Wave::Sample { sample, age: age as u32 },
            Wave::Triangle | Wave::Noise => wave,
        };
        Some(Voice { wave, millihertz: pitch_to_millihertz(pitch), volume: volume as u8, effect: false })
    }

    /// Returns the voice at `tick` of the endlessly repeated sequence, or `None` if the sequence is empty.
    #[inline(always)] // A browser's module has one caller, and is smaller with it inlined.
    pub(super) fn get_looped_voice(&self, tick: u32) -> Option<Voice> {
        self.get_voice(tick.checked_rem(self.ticks())?)
    }

    /// Returns the first tick of the note or rest at `tick` of the endlessly repeated sequence, if it is not empty.
    pub(super) fn find_looped_note_start(&self, tick: u32) -> Option<u32> {
        let offset = tick.checked_rem(self.ticks())?;
        let note = self.0[self.0.partition_point(|note| note.end <= offset)];
        Some(tick - (offset + note.length - note.end))
    }

    pub(super) fn push_note(&mut self, note: Note) {
        self.0.push(Note { end: self.ticks() + note.length, ..note });
    }

    pub(super) fn apply_edit(&mut self, edit: SequenceEdit) {
        match edit {
            SequenceEdit::NoOp => {}
            SequenceEdit::AddNote(note) => self.push_note(note),
            SequenceEdit::ExtendLastNote(ticks) => {
                if let Some(last) = self.0.pop() {
                    self.push_note(Note { length: last.length + ticks, ..last });
                }
            }
            SequenceEdit::Repeat { start, extra_count } => {
                let phrase = start..self.0.len();
                for _ in 0..extra_count {
                    for index in phrase.clone() {
                        self.push_note(self.0[index]);
                    }
                }
            }
        }
    }
}

fn pitch_to_millihertz(pitch: i32) -> u32 {
    let pitch = pitch.clamp(0, 9 * 12 * STEPS_PER_SEMITONE - 1);
    let (octave, semitone) = (pitch / STEPS_PER_SEMITONE / 12, (pitch / STEPS_PER_SEMITONE % 12) as usize);
    (lerp(TOP_OCTAVE[semitone], TOP_OCTAVE[semitone + 1], pitch % STEPS_PER_SEMITONE, STEPS_PER_SEMITONE)
        >> (8 - octave)) as u32
}
