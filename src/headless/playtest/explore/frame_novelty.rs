//! Measures the novelty of a frame by its draw call coverage and by a coarse signature of its pixels.

use std::collections::{BTreeSet, HashMap, HashSet};

use oxcade_core::runtime_api::{ScreenRuntimeExt, TraceDetail};
use oxcade_core::{HEIGHT, Rng, Screen, WIDTH};
use oxcade_runtime::CartRun;

/// A source file's path and a 1-based line number.
pub type SourceLine = (&'static str, u32);

/// The side length, in pixels, of the square blocks that a frame is divided into.
const BLOCK_SIZE: usize = 20;
const SAMPLE_STRIDE: usize = 4;
const BLOCKS_PER_ROW: usize = WIDTH as usize / BLOCK_SIZE;
const BLOCK_COUNT: usize = BLOCKS_PER_ROW * (HEIGHT as usize / BLOCK_SIZE);
const MAX_STAGE_COUNT: usize = 4000;
/// The number of states with one screen key that are all sampled. Later ones are sampled with a falling probability.
const FULL_SAMPLE_COUNT: i32 = 32;

/// Calls `draw` with `screen`, and returns the source lines that made draw calls.
pub(in crate::playtest) fn trace_lines(screen: &mut Screen, draw: impl FnOnce(&mut Screen)) -> BTreeSet<SourceLine> {
    let mut calls: Vec<_> = screen.trace_calls(TraceDetail::Lines, draw).iter().map(|call| call.location).collect();
    // Loops repeat the same location, so duplicates are first removed by address, which is faster than by path.
    calls.sort_unstable_by_key(|location| std::ptr::from_ref(*location));
    calls.dedup_by_key(|location| std::ptr::from_ref(*location));
    calls.iter().map(|location| (location.file(), location.line())).collect()
}

/// The draw coverage of one frame, and whether the frame is novel.
pub(super) struct FrameSample {
    pub(super) lines: BTreeSet<SourceLine>,
    /// Whether one of `lines` is absent from all earlier samples.
    pub(super) has_new_line: bool,
    /// Whether a block's pixel sum falls in a bucket that is new for that block in this stage.
    pub(super) has_new_block: bool,
}

/// The source lines and block signatures of all frames sampled so far.
#[derive(Default)]
pub(super) struct FrameNovelty {
    screen: Screen,
    covered_lines: HashSet<SourceLine>,
    /// For each stage key and block, a bit mask of the pixel sum buckets that have been seen.
    seen_buckets: HashMap<u64, [u64; BLOCK_COUNT]>,
    /// The number of states that have had each screen key.
    state_counts: HashMap<u64, i32>,
}

impl FrameNovelty {
    /// Counts a state with `screen_key`, and returns true with a probability that falls as that key becomes common.
    pub(super) fn is_sample_due(&mut self, screen_key: u64, rng: &mut Rng) -> bool {
        if self.state_counts.len() > MAX_STAGE_COUNT {
            self.state_counts.clear();
        }
        let count = self.state_counts.entry(screen_key).or_default();
        *count = count.saturating_add(1);
        rng.below(*count) < FULL_SAMPLE_COUNT
    }

    /// Renders `run`, compares the frame with the earlier samples of `stage`, and records it.
    pub(super) fn sample_frame(&mut self, run: &CartRun, stage: u64) -> FrameSample {
        let lines = trace_lines(&mut self.screen, |screen| run.draw(screen));
        let previous_line_count = self.covered_lines.len();
        self.covered_lines.extend(&lines);
        let mut sums = [0u16; BLOCK_COUNT];
        let pixels = self.screen.indices();
        for y in (0..HEIGHT as usize).step_by(SAMPLE_STRIDE) {
            for x in (0..WIDTH as usize).step_by(SAMPLE_STRIDE) {
                sums[y / BLOCK_SIZE * BLOCKS_PER_ROW + x / BLOCK_SIZE] += u16::from(pixels[y * WIDTH as usize + x]);
            }
        }
        if self.seen_buckets.len() > MAX_STAGE_COUNT {
            self.seen_buckets.clear();
        }
        let mut has_new_block = false;
        for (seen_mask, sum) in self.seen_buckets.entry(stage).or_insert([0; BLOCK_COUNT]).iter_mut().zip(sums) {
            let bucket_bit = 1 << (sum / 25);
            has_new_block |= *seen_mask & bucket_bit == 0;
            *seen_mask |= bucket_bit;
        }
        FrameSample { lines, has_new_line: self.covered_lines.len() > previous_line_count, has_new_block }
    }
}
