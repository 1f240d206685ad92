//! A position in a track, which advances with the output.

use oxcade_core::runtime_api::{Resampler, TrackInfo, TrackVoice};

use super::cache::BlockCache;
use crate::{Block, BlockRequest, StereoSample};

/// The most blocks that one cursor requests ahead. It bounds the work for a very short loop.
const MAX_LOOKAHEAD_BLOCK_COUNT: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Cursor {
    info: TrackInfo,
    is_looped: bool,
    /// The number of samples played, as in [`TrackVoice::played_count`].
    pub(super) played_count: u64,
    /// The position within the next sample, as a fraction of 2^32.
    pub(super) fraction: u32,
}

impl Cursor {
    pub(super) fn new(voice: &TrackVoice) -> Self {
        // A loop with a tail is the same as one that starts and ends that much later.
        let TrackInfo { loop_start, loop_end, loop_tail_count, .. } = voice.info;
        let info = TrackInfo {
            loop_start: loop_start + loop_tail_count,
            loop_end: loop_end + loop_tail_count,
            loop_tail_count: 0,
            ..voice.info
        };
        Self { info, is_looped: voice.is_looped, played_count: voice.played_count, fraction: 0 }
    }

    /// Advances by `distance`, in 32.32 fixed point.
    pub(super) fn advance(&mut self, distance: u64) {
        let distance = distance + u64::from(self.fraction);
        self.played_count += distance >> 32;
        self.fraction = distance as u32;
    }

    pub(super) fn has_ended(&self) -> bool {
        self.locate_run(self.played_count).is_none()
    }

    /// Returns the index of the sample that plays after `played_count` others, and the number of samples that follow
    /// from it in its block without a jump. Returns `None` past the end.
    fn locate_run(&self, played_count: u64) -> Option<(u32, u32)> {
        let (index, end) = if self.is_looped {
            (self.info.wrap_index(played_count).1, self.info.loop_end)
        } else {
            (u32::try_from(played_count).ok().filter(|&index| index < self.info.sample_count)?, self.info.sample_count)
        };
        let block_length = Block::SAMPLE_COUNT as u32;
        Some((index, (end - index).min(block_length - index % block_length)))
    }

    /// Returns the blocks that the next `sample_count` samples need, in order.
    pub(super) fn list_blocks(self, sample_count: u64) -> impl Iterator<Item = BlockRequest> {
        let mut played_count = self.played_count.saturating_sub(Resampler::LEADING_COUNT as u64);
        let blocks = std::iter::from_fn(move || {
            let (index, length) =
                self.locate_run(played_count).filter(|_| played_count < self.played_count + sample_count)?;
            played_count += u64::from(length);
            Some(BlockRequest { info: self.info, index: index / Block::SAMPLE_COUNT as u32 })
        });
        blocks.take(MAX_LOOKAHEAD_BLOCK_COUNT)
    }

    /// Fills `input` for a [`Resampler`] at this position. Returns `None` if a block is not in `cache`.
    pub(super) fn read_input(&self, cache: &BlockCache, input: &mut [StereoSample]) -> Option<()> {
        input.fill([0; 2]);
        let mut played_count = self.played_count.saturating_sub(Resampler::LEADING_COUNT as u64);
        let mut remainder = &mut input[Resampler::LEADING_COUNT - (self.played_count - played_count) as usize..];
        while let Some((index, length)) = self.locate_run(played_count).filter(|_| !remainder.is_empty()) {
            let (head, tail) = remainder.split_at_mut(remainder.len().min(length as usize));
            head.copy_from_slice(&cache.get_samples(&self.info, index)?[..head.len()]);
            played_count += u64::from(length);
            remainder = tail;
        }
        Some(())
    }
}
