//! The limits and the loop that apply to a recording in any format.

use std::path::Path;

use oxcade_core::runtime_api::TrackFormat;

use crate::track::TrackFile;
use crate::{Error, Result};

const MIN_SAMPLE_RATE: u32 = 1000;
const MAX_SAMPLE_RATE: u32 = 384_000;
const MAX_SECONDS: u64 = 3600;

/// Returns an error if `sample_rate` is out of range, or if `sample_count` samples take more than an hour.
pub(super) fn check_limits(path: &Path, sample_rate: u32, sample_count: u64) -> Result<()> {
    if !(MIN_SAMPLE_RATE..=MAX_SAMPLE_RATE).contains(&sample_rate) {
        return Err(Error::new(path, format!("its sample rate is {sample_rate} Hz"))
            .hint(format!("export it at a rate from {MIN_SAMPLE_RATE} to {MAX_SAMPLE_RATE} Hz")));
    }
    if sample_count > MAX_SECONDS * u64::from(sample_rate) {
        return Err(Error::new(path, "it is longer than one hour").hint("split it"));
    }
    Ok(())
}

/// Creates a track with no data, loop or beats, if it is within the limits and `sample_count` is not 0.
pub(super) fn create_track(path: &Path, format: TrackFormat, sample_rate: u32, sample_count: u64) -> Result<TrackFile> {
    check_limits(path, sample_rate, sample_count)?;
    if sample_count == 0 {
        return Err(Error::new(path, "it has no samples").hint("export it again"));
    }
    Ok(TrackFile {
        format,
        data: Vec::new(),
        sample_rate,
        sample_count: sample_count as u32,
        loop_range: None,
        loop_tail_count: 0,
        beats: Vec::new(),
        rows: Vec::new(),
        warnings: Vec::new(),
    })
}

/// Sets the loop of `track` to the samples from `start` up to `end`, with a warning if they are not all in the track.
pub(super) fn set_loop(track: &mut TrackFile, start: u64, end: u64) {
    let sample_count = u64::from(track.sample_count);
    let description = format!("its loop is from sample {start} to {end}, and it has {sample_count} samples");
    if start >= end.min(sample_count) {
        track.warnings.push(format!("{description}, so the loop is ignored"));
        return;
    }
    // Some editors write an exclusive end where WAV specifies an inclusive one.
    if end > sample_count + 1 {
        track.warnings.push(format!("{description}, so the loop ends with the track"));
    }
    track.loop_range = Some(start as u32..end.min(sample_count) as u32);
}
