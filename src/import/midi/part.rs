//! Separates a part's chords into voices, and estimates whether the part is the melody or the bass.

use super::instrument::get_family_name;
use super::note::Note;
use super::tempo_map::TICKS_PER_SECOND;

/// Notes that start within this many ticks of each other, and overlap, form a chord.
const MAX_CHORD_SPREAD: u32 = 2;
/// The lowest key of a melody that shares its part with the bass: `g3`.
const MIN_MELODY_KEY: u8 = 55;
const MIDDLE_C: f64 = 60.0;
/// Words in a track's name that identify the melody.
const MELODY_WORDS: [&str; 5] = ["melod", "lead", "vocal", "solo", "theme"];

/// A note and its position among the notes of its part that sound with it.
#[derive(Clone, Copy)]
pub(super) struct VoicedNote {
    pub(super) note: Note,
    /// The number of higher notes.
    pub(super) voice_index: usize,
    is_lowest: bool,
}

/// The pitched notes of one MIDI channel in one track.
pub(super) struct Part {
    pub(super) notes: Vec<VoicedNote>,
    /// The share of the highest voice's notes that sound alone, from 0 to 1.
    monophony: f64,
    has_melody_name: bool,
}

impl Part {
    /// Creates a part from `notes`, which are ordered by start and not empty, in the track named `track_name`.
    pub(super) fn new(notes: &[Note], track_name: &str) -> Self {
        let notes = assign_voices(notes);
        let highest_notes = notes.iter().filter(|voiced| voiced.voice_index == 0);
        let monophony = compute_mean(highest_notes.map(|voiced| f64::from(voiced.is_lowest)));
        let track_name = track_name.to_lowercase();
        Self { notes, monophony, has_melody_name: MELODY_WORDS.iter().any(|word| track_name.contains(word)) }
    }

    /// Returns whether `voiced` belongs to the bass line, if this part has one.
    pub(super) fn is_bass_note(&self, voiced: &VoicedNote) -> bool {
        voiced.is_lowest && (self.is_monophonic() || voiced.voice_index > 0 || voiced.note.key < MIN_MELODY_KEY)
    }

    /// Returns whether the part is a bass instrument, rather than one that also plays higher voices.
    pub(super) fn is_bass_instrument(&self) -> bool {
        let mean_key = compute_mean(self.notes.iter().map(|voiced| f64::from(voiced.note.key)));
        let has_bass_program = get_family_name(&self.notes[0].note) == "bass";
        self.is_monophonic() && mean_key < if has_bass_program { MIDDLE_C } else { MIDDLE_C - 12.0 }
    }

    /// Returns a score that grows with the duration and the lowness of the bass line. It is 0 if there is none.
    pub(super) fn compute_bass_score(&self) -> f64 {
        let notes: Vec<Note> =
            self.notes.iter().filter(|voiced| self.is_bass_note(voiced)).map(|voiced| voiced.note).collect();
        let mean_key = compute_mean(notes.iter().map(|note| f64::from(note.key)));
        if self.is_monophonic() && (mean_key >= MIDDLE_C || self.has_melody_name && !self.is_bass_instrument()) {
            return 0.0;
        }
        let weight = if self.is_bass_instrument() { 3.0 } else { 1.0 };
        let lowness = (MIDDLE_C - mean_key).clamp(0.1, 24.0);
        weight * count_active_ticks(&notes) * lowness * lowness
    }

    /// Returns a score of about 0 to 10 for how much the highest voice resembles a melody. `max_gain` and `tick_count`
    /// are those of the piece.
    pub(super) fn compute_melody_score(&self, max_gain: f64, tick_count: u32) -> f64 {
        let notes: Vec<Note> =
            self.notes.iter().filter(|voiced| voiced.voice_index == 0).map(|voiced| voiced.note).collect();
        let active_ticks = count_active_ticks(&notes).max(1.0);
        let intervals = notes.windows(2).map(|pair| pair[0].key.abs_diff(pair[1].key));
        let mean_key = compute_mean(notes.iter().map(|note| f64::from(note.key)));
        let notes_per_second = notes.len() as f64 * TICKS_PER_SECOND / active_ticks;
        let is_background = notes.first().is_some_and(|note| {
            ["synth pad", "synth effects", "percussive", "sound effects"].contains(&get_family_name(note))
        });
        let key_variety = compute_key_variety(&notes);
        let weighted_features = [
            (2.0, compute_mean(notes.iter().map(|note| note.gain / max_gain))),
            (2.0, 1.0 - (mean_key - 74.0).abs() / 24.0),
            (1.5, compute_mean(intervals.map(|semitones| f64::from((1..=4).contains(&semitones))))),
            (1.0, key_variety / 8.0),
            // A drone or a repeated note.
            (-4.0, (2.5 - key_variety) / 1.5),
            (1.0, self.monophony),
            (1.0, (notes_per_second / 1.5).min(6.0 / notes_per_second)),
            (1.5, (active_ticks / f64::from(tick_count)).sqrt()),
            (2.0, f64::from(self.has_melody_name)),
            (-1.0, f64::from(is_background)),
        ];
        weighted_features.iter().map(|(weight, feature)| weight * feature.clamp(0.0, 1.0)).sum()
    }

    fn is_monophonic(&self) -> bool {
        self.monophony >= 0.8
    }
}

fn assign_voices(notes: &[Note]) -> Vec<VoicedNote> {
    // For each key, the latest note that starts no later than the current note's chord.
    let mut latest_notes: [Option<&Note>; 128] = [None; _];
    let mut upcoming_notes = notes.iter().peekable();
    let mut voiced_notes = Vec::new();
    for note in notes {
        while let Some(next) = upcoming_notes.next_if(|next| next.start <= note.start + MAX_CHORD_SPREAD) {
            latest_notes[usize::from(next.key)] = Some(next);
        }
        let count_simultaneous =
            |others: &[Option<&Note>]| others.iter().flatten().filter(|other| is_simultaneous(note, other)).count();
        voiced_notes.push(VoicedNote {
            note: *note,
            voice_index: count_simultaneous(&latest_notes[usize::from(note.key) + 1..]),
            is_lowest: count_simultaneous(&latest_notes[..usize::from(note.key)]) == 0,
        });
    }
    voiced_notes
}

/// Returns whether `other` is in the chord of `note`, or is held for over half of it. A legato overlap is neither.
fn is_simultaneous(note: &Note, other: &Note) -> bool {
    if note.start.abs_diff(other.start) <= MAX_CHORD_SPREAD {
        note.start.max(other.start) < note.release.min(other.release)
    } else {
        other.release > note.start.midpoint(note.release)
    }
}

/// Returns the number of ticks in which `notes` play, including up to half a second of rest after each.
fn count_active_ticks(notes: &[Note]) -> f64 {
    let next_starts = notes.iter().skip(1).map(|next| next.start).chain([u32::MAX]);
    notes.iter().zip(next_starts).map(|(note, next)| f64::from(next.min(note.release + 30) - note.start)).sum()
}

/// Returns the effective number of distinct keys in `notes`: the inverse of the chance that two have the same key.
fn compute_key_variety(notes: &[Note]) -> f64 {
    let mut shares = [0.0; 128];
    for note in notes {
        shares[usize::from(note.key)] += 1.0 / notes.len() as f64;
    }
    1.0 / shares.iter().map(|share| share * share).sum::<f64>()
}

/// Returns the mean of `values`, or 0 if there are none.
fn compute_mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0_f64), |(sum, count), value| (sum + value, count + 1.0));
    sum / count.max(1.0)
}
