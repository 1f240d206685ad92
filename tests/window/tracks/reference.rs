//! Compares captured audio with a decoded music file, by correlation.

use std::path::Path;

use oxcade_audio::decoder::open_decoder;
use oxcade_core::runtime_api::TrackInfo;
use oxcade_import::FileReader;
use oxcade_import::track::{TrackOptions, read_track};

use super::capture::SAMPLE_RATE;

/// Only every fourth sample of the capture is compared, which is enough for the music's frequencies.
const STRIDE: usize = 4;
const STEP_SECONDS: f64 = STRIDE as f64 / SAMPLE_RATE as f64;

pub struct ReferenceMusic {
    info: TrackInfo,
    data: &'static [u8],
}

/// How well a part of the capture matches the music at one offset.
#[derive(Clone, Copy, Debug)]
pub struct MusicMatch {
    /// The music's offset at the part's first sample. It keeps growing in a loop.
    pub offset_seconds: f64,
    /// The normalized correlation over both channels. A mono mix or swapped channels would lower it.
    pub correlation: f32,
    /// The level of the music in the capture, relative to the file's.
    pub gain: f32,
    /// The same for the difference between the channels, which is 0 in a mono mix.
    pub side_gain: f32,
}

impl ReferenceMusic {
    pub fn load(path: &Path) -> Self {
        let file = read_track(&mut FileReader::new(""), path, &TrackOptions::default()).unwrap();
        Self { info: file.to_info(), data: file.data.leak() }
    }

    /// Returns the best match for `captured` within `tolerance_seconds` of `expected_seconds`.
    pub fn find_match(&self, captured: &[[f32; 2]], expected_seconds: f64, tolerance_seconds: f64) -> MusicMatch {
        let captured: Vec<[f32; 2]> = captured.iter().copied().step_by(STRIDE).collect();
        let start_seconds = (expected_seconds - tolerance_seconds).max(0.0);
        let lag_count = (2.0 * tolerance_seconds / STEP_SECONDS) as usize;
        let music = self.resample(start_seconds, captured.len() + lag_count);
        let captured_energy = compute_dot_product(&captured, &captured);
        let mut music_energy = compute_dot_product(&music[..captured.len()], &music);
        let mut best = (0, f32::MIN);
        for (lag, window) in music.windows(captured.len()).enumerate() {
            let correlation = compute_dot_product(&captured, window) / (captured_energy * music_energy).sqrt();
            if correlation > best.1 {
                best = (lag, correlation);
            }
            let next = &music[lag + captured.len()..];
            music_energy +=
                compute_dot_product(&next[..next.len().min(1)], next) - compute_dot_product(&window[..1], window);
        }
        let (lag, correlation) = best;
        let music = &music[lag..][..captured.len()];
        MusicMatch {
            offset_seconds: start_seconds + lag as f64 * STEP_SECONDS,
            correlation,
            gain: estimate_gain(&captured, music),
            side_gain: estimate_gain(&extract_side(&captured), &extract_side(music)),
        }
    }

    /// Returns `count` samples from `start_seconds` on, `STEP_SECONDS` apart, by linear interpolation.
    fn resample(&self, start_seconds: f64, count: usize) -> Vec<[f32; 2]> {
        let rate = f64::from(self.info.sample_rate);
        let step = STEP_SECONDS * rate;
        let samples = self.decode_looped((start_seconds * rate) as u64, (count as f64 * step) as usize + 3);
        let interpolate = |index: usize| {
            let position = (start_seconds * rate).fract() + index as f64 * step;
            let [first, second] = [0, 1].map(|offset| samples[position as usize + offset].map(f32::from));
            [0, 1].map(|side| (first[side] + (second[side] - first[side]) * position.fract() as f32) / 32768.0)
        };
        (0..count).map(interpolate).collect()
    }

    /// Returns the `count` samples that play after the first `played_count`, across the loop's end if necessary.
    fn decode_looped(&self, played_count: u64, count: usize) -> Vec<[i16; 2]> {
        let mut decoder = open_decoder(self.info.format, self.data).unwrap();
        let start = self.info.wrap_index(played_count).1;
        let mut samples = vec![[0; 2]; count];
        let (before_end, after_end) = samples.split_at_mut(count.min((self.info.loop_end - start) as usize));
        decoder.read_samples(start, before_end).unwrap();
        decoder.read_samples(self.info.loop_start, after_end).unwrap();
        samples
    }
}

/// Returns the sum of the products of both channels, over the length of `first`.
fn compute_dot_product(first: &[[f32; 2]], second: &[[f32; 2]]) -> f32 {
    let length = first.len();
    let mut sum = 0.0;
    let mut index = 0;
    // This program is not optimized, and an iterator would be several times slower.
    while index < length {
        sum += first[index][0] * second[index][0] + first[index][1] * second[index][1];
        index += 1;
    }
    sum
}

/// Returns the factor by which `music` best fits `captured`, by least squares.
fn estimate_gain(captured: &[[f32; 2]], music: &[[f32; 2]]) -> f32 {
    compute_dot_product(captured, music) / compute_dot_product(music, music)
}

fn extract_side(samples: &[[f32; 2]]) -> Vec<[f32; 2]> {
    samples.iter().map(|[left, right]| [left - right, right - left]).collect()
}
