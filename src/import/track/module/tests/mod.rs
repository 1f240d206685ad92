//! Imports small modules, and checks their timing and the samples that they decode to.

mod errors;
mod files;
mod playback;
mod timing;

use std::ops::Range;
use std::path::Path;

use oxcade_audio::StereoSample;
use oxcade_audio::decoder::{Decoder, open_decoder};

use self::files::TestModule;
use super::{TrackFile, read_module};

/// The number of samples in a tick and in a row, at the default tempo and speed.
const TICK: u32 = 960;
const ROW: u32 = 6 * TICK;

fn import_bytes(bytes: &[u8]) -> crate::Result<TrackFile> {
    read_module(Path::new("song"), bytes)
}

fn import_module(module: &TestModule) -> TrackFile {
    import_bytes(&module.to_bytes()).unwrap()
}

fn open_track(track: &TrackFile) -> Box<dyn Decoder> {
    open_decoder(track.format, track.data.clone().leak()).unwrap()
}

/// Decodes the samples in `range` with a new decoder.
fn decode_range(track: &TrackFile, range: Range<u32>) -> Vec<StereoSample> {
    let mut samples = vec![[0; 2]; range.len()];
    open_track(track).read_samples(range.start, &mut samples).unwrap();
    samples
}

/// Returns the largest magnitude of each side in `range`.
fn measure_peaks(track: &TrackFile, range: Range<u32>) -> [i32; 2] {
    let samples = decode_range(track, range);
    [0, 1].map(|side| samples.iter().map(|sample| i32::from(sample[side]).abs()).max().unwrap())
}

#[track_caller]
fn assert_near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() <= expected * tolerance, "{actual} is not within {tolerance} of {expected}");
}
