//! The messages between the mixer and the decoder.

use oxcade_core::runtime_api::TrackInfo;
use serde::{Deserialize, Serialize};

/// The left and right values of one sample.
pub type StereoSample = [i16; 2];

/// A request for one block of a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlockRequest {
    /// The track.
    pub info: TrackInfo,
    /// The block's index in the track.
    pub index: u32,
}

/// Consecutive decoded samples of a track. It owns no memory, so an audio callback can receive and drop it.
#[derive(Clone)]
pub struct Block {
    /// The track's [`TrackInfo::id`].
    pub track_id: u64,
    /// The block's index in the track.
    pub index: u32,
    /// The samples from `index * SAMPLE_COUNT` on. Those past the track's end are zero.
    pub samples: [StereoSample; Block::SAMPLE_COUNT],
}

impl Block {
    /// The number of samples in a block.
    pub const SAMPLE_COUNT: usize = 4096;
    /// The length of a block as bytes: its fields in order, all little-endian.
    pub const ENCODED_SIZE: usize = Self::HEADER_SIZE + Self::SAMPLE_COUNT * size_of::<StereoSample>();
    const HEADER_SIZE: usize = size_of::<u64>() + size_of::<u32>();

    /// Writes the block to `bytes`, for a mixer that has separate memory.
    pub fn write_bytes(&self, bytes: &mut [u8; Self::ENCODED_SIZE]) {
        let (header, body) = bytes.split_at_mut(Self::HEADER_SIZE);
        header[..8].copy_from_slice(&self.track_id.to_le_bytes());
        header[8..].copy_from_slice(&self.index.to_le_bytes());
        for (value_bytes, value) in body.as_chunks_mut().0.iter_mut().zip(self.samples.as_flattened()) {
            *value_bytes = value.to_le_bytes();
        }
    }

    /// Reads the `bytes` from [`Block::write_bytes`].
    pub fn from_bytes(bytes: &[u8; Self::ENCODED_SIZE]) -> Self {
        let mut samples = [[0; 2]; Self::SAMPLE_COUNT];
        for (value, value_bytes) in samples.as_flattened_mut().iter_mut().zip(bytes[Self::HEADER_SIZE..].as_chunks().0)
        {
            *value = i16::from_le_bytes(*value_bytes);
        }
        let track_id = u64::from_le_bytes(std::array::from_fn(|index| bytes[index]));
        let index = u32::from_le_bytes(std::array::from_fn(|index| bytes[8 + index]));
        Self { track_id, index, samples }
    }
}
