//! Buffers audio between the game's clock and the output device's clock.
//!
//! The queue holds audio frames instead of samples. Clock drift is absorbed by extending or shortening a frame, so the
//! waveform stays continuous. A device may consume several frames at once, so only a queue that never drains is late.

use std::collections::VecDeque;

use oxcade_core::TICKS_PER_SECOND;
use oxcade_core::runtime_api::{ChipFrame, Synth};

/// The queue's capacity. A device that is further behind has stalled.
const MAX_QUEUE_LENGTH: usize = TICKS_PER_SECOND as usize;
/// The most silent frames that are queued, which is more than the largest device buffer.
const MAX_SILENT_FRAMES: usize = 8;
/// Latency is measured over this many frames, which is longer than the callback interval of any device.
const LATENCY_WINDOW_FRAMES: usize = 20;
/// On an underrun, the last frame is repeated for this long before it fades out.
const MAX_HOLD_MILLISECONDS: u32 = 50;

/// Accepts one audio frame for each tick, and renders samples on demand.
#[derive(Clone, Debug)]
pub struct AudioQueue {
    synth: Synth,
    sample_rate: usize,
    queue: VecDeque<ChipFrame>,
    current_frame: ChipFrame,
    samples_left: usize,
    milliseconds_held: u32,
    /// The number of frames played in the current latency window, and the minimum queue length in that window.
    window: (usize, usize),
    /// The avoidable latency, in samples.
    excess_latency: usize,
}

fn is_silent(frame: &ChipFrame) -> bool {
    frame.iter().all(|voice| voice.volume == 0)
}

impl AudioQueue {
    /// Creates an empty queue for a device with `sample_rate` samples a second.
    pub fn new(sample_rate: u32) -> Self {
        Self {
            synth: Synth::new(sample_rate),
            sample_rate: sample_rate as usize,
            queue: VecDeque::with_capacity(MAX_QUEUE_LENGTH),
            current_frame: ChipFrame::default(),
            samples_left: 0,
            milliseconds_held: 0,
            window: (0, usize::MAX),
            excess_latency: 0,
        }
    }

    /// Removes the queued frames, and returns those from the first audible one on, for a newly opened device.
    pub fn drain_from_first_audible(&mut self) -> impl Iterator<Item = ChipFrame> {
        self.queue.drain(..).skip_while(is_silent)
    }

    /// Queues the audio of one tick.
    pub fn push(&mut self, frame: ChipFrame) {
        if is_silent(&frame) && self.queue.len() >= MAX_SILENT_FRAMES && self.queue.iter().all(is_silent) {
            return;
        }
        if self.queue.len() == MAX_QUEUE_LENGTH {
            self.queue.pop_front();
        }
        self.queue.push_back(frame);
    }

    /// Renders the next `samples.len()` samples.
    pub fn fill(&mut self, mut samples: &mut [i16]) {
        while !samples.is_empty() {
            while self.samples_left == 0 {
                self.start_next_frame();
            }
            let (head, tail) = samples.split_at_mut(self.samples_left.min(samples.len()));
            self.synth.render(&self.current_frame, head);
            self.samples_left -= head.len();
            samples = tail;
        }
    }

    fn start_next_frame(&mut self) {
        let Some(frame) = self.queue.pop_front() else { return self.repeat_frame() };
        let samples_per_tick = self.sample_rate.div_ceil(TICKS_PER_SECOND as usize).max(1);
        self.window = (self.window.0 + 1, self.window.1.min(self.queue.len()));
        if let (LATENCY_WINDOW_FRAMES, min_length) = self.window {
            // One frame stays queued as a margin against a late tick.
            self.excess_latency = min_length.saturating_sub(1) * samples_per_tick;
            self.window = (0, usize::MAX);
        }
        // Latency is recovered by skipping silence and shortening notes, never by dropping a note.
        let skipped = self.excess_latency.min(if is_silent(&frame) && is_silent(&self.current_frame) {
            samples_per_tick
        } else {
            samples_per_tick / 4
        });
        self.excess_latency -= skipped;
        self.samples_left = samples_per_tick - skipped;
        self.current_frame = frame;
        self.milliseconds_held = 0;
    }

    fn repeat_frame(&mut self) {
        self.milliseconds_held = self.milliseconds_held.saturating_add(1);
        if self.milliseconds_held > MAX_HOLD_MILLISECONDS {
            self.current_frame = ChipFrame::default();
        }
        self.excess_latency = 0;
        self.samples_left = (self.sample_rate / 1000).max(1);
    }
}

#[cfg(test)]
mod tests {
    use oxcade_core::runtime_api::{Voice, Wave};

    use super::*;

    fn create_frame(hertz: u32) -> ChipFrame {
        [Voice { wave: Wave::Triangle, millihertz: hertz * 1000, volume: 60, effect: false }; 4]
    }

    #[test]
    fn synchronized_playback_matches_offline_rendering() {
        let mut queue = AudioQueue::new(48_000);
        let mut synth = Synth::new(48_000);
        for hertz in [110, 220, 330] {
            let mut played = [0; 800];
            let mut written = [0; 800];
            queue.push(create_frame(hertz));
            for block in played.chunks_mut(128) {
                queue.fill(block);
            }
            synth.render(&create_frame(hertz), &mut written);
            assert_eq!(played, written);
        }
    }

    /// Plays ten seconds of a tune with a new note on each tick. From `start_tick` on, the device reads `buffer` samples
    /// at a time, at `speed` thousandths of the nominal rate. Returns the notes played and the final queue length.
    fn simulate_playback(buffer: usize, speed: usize, start_tick: usize) -> (Vec<u32>, usize) {
        let mut queue = AudioQueue::new(48_000);
        let mut notes = Vec::new();
        let mut sample_count = 0;
        for tick in 0..600 {
            queue.push(create_frame(100 + tick as u32));
            while tick >= start_tick && sample_count <= (tick - start_tick) * 800 * speed / 1000 {
                sample_count += buffer;
                // A browser fills a large buffer in small blocks.
                for _ in 0..buffer / 2 {
                    queue.fill(&mut [0; 2]);
                    let note = queue.current_frame[0].millihertz / 1000;
                    notes.extend((note > 0 && notes.last() != Some(&note)).then_some(note));
                }
            }
        }
        (notes, queue.queue.len())
    }

    #[test]
    fn no_note_is_lost_to_a_large_buffer_a_drifting_clock_or_a_late_start() {
        for buffer in [128, 384, 1024, 1922, 4096] {
            for (speed, start_tick) in [(1000, 0), (990, 0), (1010, 0), (1000, 40)] {
                let (notes, backlog) = simulate_playback(buffer, speed, start_tick);
                assert_eq!(notes, (100..700 - backlog as u32).collect::<Vec<_>>(), "{buffer} {speed} {start_tick}");
                assert!(backlog <= buffer.div_ceil(800) + 2, "{buffer} {speed} {start_tick}: {backlog} ticks behind");
            }
        }
    }

    #[test]
    fn draining_skips_leading_silence() {
        let mut queue = AudioQueue::new(48_000);
        for _ in 0..500 {
            queue.push(ChipFrame::default());
        }
        queue.push(create_frame(440));
        assert_eq!(queue.drain_from_first_audible().collect::<Vec<_>>(), [create_frame(440)]);
    }

    #[test]
    fn overflow_drops_frames_and_underrun_fades_out() {
        let mut queue = AudioQueue::new(48_000);
        let mut samples = vec![0; 96_000];
        for _ in 0..1000 {
            queue.push(create_frame(110));
        }
        queue.fill(&mut samples);
        let audible_ms = samples.iter().rposition(|&sample| sample != 0).unwrap() / 48;
        assert!((750..1055).contains(&audible_ms), "{audible_ms}");
        assert!(samples.windows(2).all(|pair| pair[0].abs_diff(pair[1]) < 500));
    }
}
