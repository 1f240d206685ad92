//! Splits the notes into monophonic lines, and ranks the lines by importance.

use std::collections::BTreeMap;

use super::instrument::Drum;
use super::note::Note;
use super::part::Part;

/// The amount by which each voice of a part scores lower than the one above it.
const VOICE_PENALTY: f64 = 1.5;

/// The function of a line in the arrangement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Melody,
    Bass,
    Drums,
    Accompaniment,
}

/// Notes that one chip channel could play, ordered by start.
pub(super) struct Line {
    pub(super) role: Role,
    pub(super) notes: Vec<Note>,
}

/// Returns lines that hold each note of the selected tracks once, in descending order of importance.
/// `track_names` has the name of each selected track, by number.
pub(super) fn rank_lines(notes: &[Note], track_names: &BTreeMap<usize, &str>) -> Vec<Line> {
    let mut drum_notes = BTreeMap::<Drum, Vec<Note>>::new();
    let mut part_notes = BTreeMap::<_, Vec<Note>>::new();
    for note in notes.iter().filter(|note| track_names.contains_key(&note.track_number)) {
        if note.is_drum() {
            drum_notes.entry(Drum::from_key(note.key)).or_default().push(*note);
        } else {
            part_notes.entry(note.get_part_id()).or_default().push(*note);
        }
    }
    let parts: Vec<Part> =
        part_notes.values().map(|notes| Part::new(notes, track_names[&notes[0].track_number])).collect();
    let max_gain = part_notes.values().flatten().map(|note| note.gain).fold(0.0, f64::max);
    let tick_count = notes.iter().map(|note| note.release).max().unwrap_or(1);

    let bass_scores: Vec<f64> = parts.iter().map(Part::compute_bass_score).collect();
    let main_bass_index = (0..parts.len()).rev().max_by(|&a, &b| bass_scores[a].total_cmp(&bass_scores[b]));
    let mut bass_lines = Vec::new();
    let mut upper_lines = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let has_bass = bass_scores[index] > 0.0 && (Some(index) == main_bass_index || part.is_bass_instrument());
        let mut bass_notes = Vec::new();
        let mut voices = BTreeMap::<usize, Vec<Note>>::new();
        for voiced in &part.notes {
            if has_bass && part.is_bass_note(voiced) {
                bass_notes.push(voiced.note);
            } else {
                voices.entry(voiced.voice_index).or_default().push(voiced.note);
            }
        }
        bass_lines.push((bass_scores[index], Line { role: Role::Bass, notes: bass_notes }));
        let melody_score =
            if part.is_bass_instrument() { 0.0 } else { part.compute_melody_score(max_gain, tick_count) };
        for (voice_index, notes) in voices {
            let score = melody_score - VOICE_PENALTY * voice_index as f64;
            upper_lines.push((score, Line { role: Role::Accompaniment, notes }));
        }
    }

    let mut upper_lines = sort_by_score(upper_lines);
    let melody = upper_lines.next().map(|line| Line { role: Role::Melody, ..line });
    let drum_lines = drum_notes.into_values().map(|notes| Line { role: Role::Drums, notes });
    melody.into_iter().chain(sort_by_score(bass_lines)).chain(drum_lines).chain(upper_lines).collect()
}

/// Returns the lines that have notes, from the highest score to the lowest.
fn sort_by_score(mut lines: Vec<(f64, Line)>) -> impl Iterator<Item = Line> {
    lines.sort_by(|a, b| b.0.total_cmp(&a.0));
    lines.into_iter().map(|(_, line)| line).filter(|line| !line.notes.is_empty())
}
