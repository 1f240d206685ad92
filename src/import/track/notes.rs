//! Turns note text into a track, which the game synthesizes.

use std::path::Path;

use oxcade_audio::decoder::notes::{Directives, SAMPLE_RATE, SAMPLES_PER_TICK};
use oxcade_core::Problem;
use oxcade_core::runtime_api::{NoteScore, TrackFormat};

use super::TrackFile;
use crate::notes::has_loop;
use crate::{Error, Result};

/// Validates note `text`, which came from the file at `path`, and returns it as a track.
pub fn build_note_track(path: &Path, text: String) -> Result<TrackFile> {
    let to_error =
        |problem: Problem| Error { line: problem.line, hint: problem.hint, ..Error::new(path, problem.message) };
    let tick_count = NoteScore::parse(&text).map_err(to_error)?.ticks();
    if tick_count == 0 {
        return Err(Error::new(path, "it has no notes"));
    }
    let Directives { beat_ticks, loop_ticks } = Directives::parse(&text, tick_count).map_err(to_error)?;
    Ok(TrackFile {
        format: TrackFormat::Notes,
        data: text.into_bytes(),
        sample_rate: SAMPLE_RATE,
        sample_count: tick_count * SAMPLES_PER_TICK,
        loop_range: loop_ticks.map(|ticks| ticks.start * SAMPLES_PER_TICK..ticks.end * SAMPLES_PER_TICK),
        loop_tail_count: 0,
        beats: beat_ticks.iter().map(|tick| tick * SAMPLES_PER_TICK).collect(),
        rows: Vec::new(),
        warnings: Vec::new(),
    })
}

/// If `track` is note text, rounds its loop to ticks and replaces the text's `@loop` line. An option may have moved the
/// loop, and the decoder reads that line to fade the voices before each loop point.
pub(super) fn store_loop_in_text(track: &mut TrackFile) {
    let (TrackFormat::Notes, Some(range)) = (track.format, &track.loop_range) else { return };
    let to_tick = |sample_index: u32| (sample_index + SAMPLES_PER_TICK / 2) / SAMPLES_PER_TICK;
    let end_tick = to_tick(range.end).max(1);
    let start_tick = to_tick(range.start).min(end_tick - 1);
    let text = String::from_utf8_lossy(&track.data);
    let other_lines: String = text.split_inclusive('\n').filter(|line| !has_loop(line)).collect();
    track.data = format!("; @loop {start_tick} {end_tick}\n{other_lines}").into_bytes();
    track.loop_range = Some(start_tick * SAMPLES_PER_TICK..end_tick * SAMPLES_PER_TICK);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build_track(text: &str) -> Result<TrackFile> {
        build_note_track(Path::new("song.notes"), text.into())
    }

    #[test]
    fn length_beats_and_loop_are_in_samples() {
        let track = build_track("; @tempo 120\n; @loop 30\nstep=30 1: c4 e4 g4 2: c3").unwrap();
        assert_eq!((track.sample_count, track.loop_range), (72_000, Some(24_000..72_000)));
        assert_eq!(track.beats, [0, 24_000, 48_000]);
    }

    #[test]
    fn loop_option_is_rounded_to_ticks_and_replaces_directive() {
        use crate::FileReader;
        use crate::track::{Offset, TrackOptions, read_track};
        let directory = tempfile::tempdir().unwrap();
        std::fs::write(directory.path().join("song.notes"), "step=30 c4 e4\n; @loop 5 50\ng4").unwrap();
        let options = TrackOptions { loop_start: Some(Offset::Seconds(0.505)), ..TrackOptions::default() };
        let track = read_track(&mut FileReader::new(directory.path()), Path::new("song.notes"), &options).unwrap();
        assert_eq!(track.loop_range, Some(24_000..40_000));
        assert_eq!(track.data, b"; @loop 30 50\nstep=30 c4 e4\ng4");
    }

    #[test]
    fn error_names_file_and_line() {
        for (text, message) in [
            ("c4\nh4", "song.notes:2: 'h4' is not a note\n  write notes as"),
            ("c4\n\n; @loop 6", "song.notes:3: the loop from tick 6 to 6"),
            ("; only a comment", "song.notes: it has no notes"),
        ] {
            let error = build_track(text).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
