//! Arranges a MIDI file, and reports its tracks and the notes that did not fit.

use std::path::Path;

use oxcade_core::Problem;
use oxcade_headless::output::{print_diagnostic, print_warnings};
use oxcade_import::FileReader;
use oxcade_import::midi::{Arrangement, TrackReport, TrackSelector};

use super::import_error::to_problem;

/// The most bars that are listed for one track.
const MAX_LISTED_BARS: usize = 5;

/// Returns the note text of the MIDI file at `path`, and prints a report to stderr. `tracks` holds the numbers or names
/// of the tracks to arrange, or is empty for all.
pub(super) fn arrange_midi(files: &mut FileReader, path: &Path, tracks: &[String]) -> Result<String, Problem> {
    let selectors: Vec<TrackSelector> = tracks.iter().map(|track| track.as_str().into()).collect();
    let arrangement = Arrangement::read(files, path, &selectors).map_err(to_problem)?;
    print_diagnostic(format_report(&arrangement.tracks));
    let to_warning = |message| Problem::new(message).in_file(path.display());
    print_warnings(&arrangement.warnings.iter().map(to_warning).collect::<Vec<_>>());
    Ok(arrangement.text)
}

fn format_report(tracks: &[TrackReport]) -> String {
    let name_width = tracks.iter().map(|track| track.name.chars().count()).fold("name".len(), usize::max);
    let mut lines = vec![format!("track  {:name_width$}  notes   kept  channels  dropped", "name")];
    for track in tracks {
        let TrackReport { number, name, note_count, kept_count, .. } = track;
        let result = if track.is_selected {
            format!("{kept_count:5}  {:8}  {}", join_numbers(&track.channels, " "), describe_dropped_notes(track))
        } else {
            " not selected".into()
        };
        lines.push(format!("{number:5}  {name:name_width$}  {note_count:5}  {result}"));
    }
    let kept_count: usize = tracks.iter().map(|track| track.kept_count).sum();
    let dropped_count: usize = tracks.iter().map(|track| track.dropped_count).sum();
    let hint = if tracks.iter().all(|track| track.dropped_bars.is_empty()) { "" } else { "; choose with --tracks" };
    lines.push(format!("kept {kept_count} of {} notes{hint}", kept_count + dropped_count));
    lines.join("\n")
}

fn describe_dropped_notes(track: &TrackReport) -> String {
    let bars = &track.dropped_bars;
    let mut descriptions = Vec::new();
    if !bars.is_empty() {
        let noun = if bars.len() == 1 { "bar" } else { "bars" };
        let listed_bars = join_numbers(&bars[..bars.len().min(MAX_LISTED_BARS)], ", ");
        let ellipsis = if bars.len() > MAX_LISTED_BARS { ", ..." } else { "" };
        descriptions.push(format!("{} in {noun} {listed_bars}{ellipsis}", track.dropped_count - track.unison_count));
    }
    if track.unison_count > 0 {
        descriptions.push(format!("{} in unison with a kept note", track.unison_count));
    }
    if descriptions.is_empty() { "0".into() } else { descriptions.join("; ") }
}

fn join_numbers(numbers: &[usize], separator: &str) -> String {
    numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn report_lists_counts_and_first_bars() {
        let create_track = |number, name: &str, note_count, kept_count| TrackReport {
            number,
            name: name.into(),
            is_selected: true,
            note_count,
            kept_count,
            dropped_count: note_count - kept_count,
            channels: vec![number - 1],
            ..TrackReport::default()
        };
        let tracks = [
            create_track(2, "Flute", 40, 40),
            TrackReport { unison_count: 2, dropped_bars: (3..9).collect(), ..create_track(3, "Strings", 120, 100) },
            TrackReport { number: 4, name: "drums".into(), note_count: 64, ..TrackReport::default() },
        ];
        let expected = "\
track  name     notes   kept  channels  dropped
    2  Flute       40     40  1         0
    3  Strings    120    100  2         18 in bars 3, 4, 5, 6, 7, ...; 2 in unison with a kept note
    4  drums       64   not selected
kept 140 of 160 notes; choose with --tracks";
        assert_eq!(format_report(&tracks), expected);
    }
}
