//! Records the console's output at the rate of a real device.

use std::fs::File;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::fixture::wait_until;

pub const SAMPLE_RATE: usize = 48_000;
const BLOCK_DURATION: Duration = Duration::from_millis(5);
const BLOCK_LENGTH: usize = SAMPLE_RATE / 200;
/// A reader that is later than this does not catch up, as a device does not after an underrun.
const MAX_DELAY: Duration = Duration::from_millis(50);
/// A copy of the last capture, to view with `sox -t f32 -r 48000 -c 2 FILE -n spectrogram`.
const COPY_PATH: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/track-capture.raw");

pub struct AudioCapture(Arc<Mutex<Vec<[f32; 2]>>>);

impl AudioCapture {
    /// Starts a thread that reads stereo `f32` samples from the FIFO at `path`, until its writer closes it.
    pub fn start(path: PathBuf) -> Self {
        let samples = Arc::new(Mutex::new(Vec::new()));
        let thread_samples = Arc::clone(&samples);
        std::thread::spawn(move || {
            let mut copy = File::create(COPY_PATH).unwrap();
            let mut pipe = File::open(path).unwrap();
            let mut bytes = [0; BLOCK_LENGTH * 8];
            let mut deadline = Instant::now();
            while pipe.read_exact(&mut bytes).is_ok() {
                copy.write_all(&bytes).unwrap();
                let block = bytes.as_chunks::<4>().0.as_chunks::<2>().0;
                thread_samples.lock().unwrap().extend(block.iter().map(|sample| sample.map(f32::from_le_bytes)));
                deadline = (deadline + BLOCK_DURATION).max(Instant::now() - MAX_DELAY);
                std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
            }
        });
        Self(samples)
    }

    pub fn count_samples(&self) -> usize {
        self.0.lock().unwrap().len()
    }

    pub fn copy_samples(&self, start: usize, end: usize) -> Vec<[f32; 2]> {
        self.0.lock().unwrap()[start..end].to_vec()
    }

    /// Waits until `seconds` more have been captured, and returns the number of samples at that point.
    pub fn wait_for_seconds(&self, seconds: f32) -> usize {
        let end = self.count_samples() + to_sample_count(seconds);
        wait_until("more audio", || (self.count_samples() >= end).then_some(end))
    }

    /// Waits until a track plays at or after the sample `start`, and returns the index of its first sample.
    pub fn wait_for_track_start(&self, start: usize) -> usize {
        wait_until("the music to start", || Some(start + self.0.lock().unwrap()[start..].iter().position(is_stereo)?))
    }

    /// Waits until no track has played for 0.2 seconds, and returns the index of the last sample in which one did.
    pub fn wait_for_track_end(&self) -> usize {
        wait_until("the music to stop", || {
            let samples = self.0.lock().unwrap();
            samples.iter().rposition(is_stereo).filter(|index| index + to_sample_count(0.2) < samples.len())
        })
    }
}

pub fn to_sample_count(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

/// Chip sound, which includes the menu's, is the same in both channels. So only a track makes them differ.
fn is_stereo(sample: &[f32; 2]) -> bool {
    sample[0] != sample[1]
}
