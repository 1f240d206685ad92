//! Arranges a MIDI file for the four chip channels, as note text.
//!
//! ```text
//! bytes ─▶ Sequence ─▶ Performance ─▶ Line ─▶ channels ─▶ note text
//!          events      notes          ranked  allocated
//! ```

mod allocation;
mod bars;
mod directives;
mod instrument;
mod lines;
mod meter;
mod note;
mod part;
mod performance;
mod sequence;
mod tempo_map;
#[cfg(test)]
mod tests;
mod tracks;
mod writer;

use std::path::Path;

use meter::Meter;
use performance::Performance;
use sequence::Sequence;
pub use tracks::{TrackReport, TrackSelector};

use crate::error::catch_decoder_panic;
use crate::{Error, FileReader, Result};

/// A MIDI file as note text, with a report of the notes that did not fit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrangement {
    /// Valid note text. Its channels have equal lengths, and its comments hold the beats and the loop.
    pub text: String,
    /// Each track that has notes, whether or not it is selected.
    pub tracks: Vec<TrackReport>,
    /// One message for each damaged or invalid part of the file.
    pub warnings: Vec<String>,
}

impl Arrangement {
    /// Reads the MIDI file at `path`, and arranges the tracks that `selectors` name, or all if it is empty.
    pub fn read(files: &mut FileReader, path: &Path, selectors: &[TrackSelector]) -> Result<Self> {
        Self::parse(path, &files.read_bytes(path)?, selectors)
    }

    /// Does the same as [`read`](Self::read) with the file's `bytes`. `path` is only for errors.
    pub fn parse(path: &Path, bytes: &[u8], selectors: &[TrackSelector]) -> Result<Self> {
        let sequence = catch_decoder_panic(path, || Sequence::parse(path, bytes))?;
        let performance = Performance::new(&sequence);
        let mut warnings = sequence.warnings.clone();
        if performance.notes.is_empty() {
            return Err(Error { hint: warnings.pop(), ..Error::new(path, "the MIDI file has no notes") });
        }
        let meter = Meter::new(path, &sequence, &performance)?;
        let loop_ticks = directives::resolve_loop(&performance, meter.tick_count, &mut warnings);
        let mut tracks = tracks::select_tracks(path, &sequence, &performance.notes, selectors)?;

        let selected_tracks = tracks.values().filter(|track| track.is_selected);
        let track_names = selected_tracks.map(|track| (track.number, track.name.as_str())).collect();
        let lines = lines::rank_lines(&performance.notes, &track_names);
        let allocation = allocation::allocate_channels(&lines);
        tracks::record_allocation(&mut tracks, &allocation, &meter);

        let mut text = directives::write_directives(&meter, loop_ticks);
        for (index, notes) in allocation.channels.iter().enumerate().filter(|(_, notes)| !notes.is_empty()) {
            let bars = bars::build_bars(notes, &meter, performance.reference_gain);
            writer::check_note_count(path, index + 1, &bars)?;
            text += &writer::write_channel_heading(index + 1, &tracks);
            text += &writer::write_bars(&bars, performance.prefers_flats);
        }
        Ok(Self { text, tracks: tracks.into_values().collect(), warnings })
    }
}
