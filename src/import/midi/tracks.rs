//! Selects tracks by number or name, and reports what was kept of each.

use std::collections::BTreeMap;
use std::path::Path;

use super::allocation::Allocation;
use super::instrument::get_family_name;
use super::meter::Meter;
use super::note::Note;
use super::sequence::Sequence;
use crate::{Error, Result};

/// Names one or more tracks. In a file of type 0, each MIDI channel is a track.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TrackSelector {
    /// The track with this 1-based number.
    Number(usize),
    /// Each track with this name, ignoring case.
    Name(String),
}

/// Text that is a number selects by number.
impl From<&str> for TrackSelector {
    fn from(text: &str) -> Self {
        text.trim().parse().map_or_else(|_| Self::Name(text.into()), Self::Number)
    }
}

impl TrackSelector {
    fn is_match(&self, track: &TrackReport) -> bool {
        match self {
            Self::Number(number) => *number == track.number,
            Self::Name(name) => name.trim().to_lowercase() == track.name.to_lowercase(),
        }
    }
}

/// A track, and the result of its arrangement. If it is selected, `kept_count + dropped_count` is `note_count`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TrackReport {
    /// Its 1-based position in the file, or its MIDI channel in a file of type 0.
    pub number: usize,
    /// Its name in the file, or else its instrument family, such as `bass` or `drums`.
    pub name: String,
    /// Whether it is part of the arrangement.
    pub is_selected: bool,
    /// The number of its notes.
    pub note_count: usize,
    /// The number of its notes in the note text.
    pub kept_count: usize,
    /// The number of its notes that did not fit.
    pub dropped_count: usize,
    /// The number of dropped notes that have the start and the pitch of a kept note.
    pub unison_count: usize,
    /// The 1-based number of each bar with another dropped note, in ascending order.
    pub dropped_bars: Vec<usize>,
    /// The 1-based number of each chip channel that plays its notes, in ascending order.
    pub channels: Vec<usize>,
}

/// Lists the tracks of `notes` by number, and selects those that `selectors` name, or all if it is empty.
pub(super) fn select_tracks(
    path: &Path,
    sequence: &Sequence,
    notes: &[Note],
    selectors: &[TrackSelector],
) -> Result<BTreeMap<usize, TrackReport>> {
    let mut tracks = BTreeMap::new();
    for note in notes {
        let track = tracks.entry(note.track_number).or_insert_with(|| {
            let name = if sequence.has_channel_tracks { "" } else { &sequence.track_names[note.track_number - 1] };
            let name = if name.is_empty() { get_family_name(note) } else { name };
            TrackReport { number: note.track_number, name: name.into(), ..TrackReport::default() }
        });
        track.note_count += 1;
    }
    if let Some(selector) = selectors.iter().find(|selector| !tracks.values().any(|track| selector.is_match(track))) {
        let message = match selector {
            TrackSelector::Number(number) => format!("no track with notes has the number {number}"),
            TrackSelector::Name(name) => format!("no track with notes has the name {name:?}"),
        };
        let labels: Vec<String> = tracks.values().map(|track| format!("{} {:?}", track.number, track.name)).collect();
        return Err(Error::new(path, message).hint(format!("the tracks are {}", labels.join(", "))));
    }
    for track in tracks.values_mut() {
        track.is_selected = selectors.is_empty() || selectors.iter().any(|selector| selector.is_match(track));
    }
    Ok(tracks)
}

/// Adds the result of `allocation` to `tracks`.
pub(super) fn record_allocation(tracks: &mut BTreeMap<usize, TrackReport>, allocation: &Allocation, meter: &Meter) {
    for (channel_number, notes) in (1..).zip(&allocation.channels) {
        for note in notes {
            let track = tracks.entry(note.track_number).or_default();
            track.kept_count += 1;
            track.channels.push(channel_number);
        }
    }
    for note in &allocation.unison_notes {
        let track = tracks.entry(note.track_number).or_default();
        track.dropped_count += 1;
        track.unison_count += 1;
    }
    for note in &allocation.overflow_notes {
        let track = tracks.entry(note.track_number).or_default();
        track.dropped_count += 1;
        track.dropped_bars.push(meter.get_bar_number(note.start));
    }
    for track in tracks.values_mut() {
        track.channels.dedup();
        track.dropped_bars.sort_unstable();
        track.dropped_bars.dedup();
    }
}
