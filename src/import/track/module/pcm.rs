//! The values of a sample, in the player's layout.

use xmrs::tracker::import::raw::{RawModule, RawPcm};

/// The most values in all samples. Compression and overlapping samples let a small file declare any number.
const MAX_VALUE_COUNT: u64 = 64 << 20;

/// Returns an error if samples with `lengths` would take too much memory.
pub(super) fn check_sample_lengths(lengths: impl Iterator<Item = u32>) -> Result<(), String> {
    match lengths.map(u64::from).sum() {
        ..=MAX_VALUE_COUNT => Ok(()),
        value_count => Err(format!("its samples have {value_count} values, and the limit is {MAX_VALUE_COUNT}")),
    }
}

/// Signed little-endian values. A right channel follows the whole left channel.
pub(super) struct Pcm {
    pub(super) bytes: Vec<u8>,
    pub(super) is_16_bit: bool,
    pub(super) is_stereo: bool,
}

impl Pcm {
    /// Converts the sample of `raw` at `index`.
    pub(super) fn from_raw(raw: &impl RawModule, index: usize) -> Self {
        let pcm = raw.raw_sample(index).map_or(RawPcm::Empty, |sample| sample.pcm);
        let is_stereo = matches!(pcm, RawPcm::Stereo8(_) | RawPcm::Stereo16(_));
        let channel_count = 1 + usize::from(is_stereo);
        let mut bytes = Vec::with_capacity(pcm.byte_len());
        for side in 0..channel_count {
            for index in (0..pcm.len()).map(|index| index * channel_count + side) {
                match pcm {
                    RawPcm::Mono8(values) | RawPcm::Stereo8(values) => bytes.push(values[index] as u8),
                    RawPcm::Mono16(values) | RawPcm::Stereo16(values) => {
                        bytes.extend_from_slice(&values[index].to_le_bytes());
                    }
                    // None of the four formats has floating-point samples.
                    RawPcm::Empty | RawPcm::StereoFloat(_) => {}
                }
            }
        }
        Self { bytes, is_16_bit: matches!(pcm, RawPcm::Mono16(_) | RawPcm::Stereo16(_)), is_stereo }
    }

    fn get_value_size(&self) -> usize {
        1 << u32::from(self.is_16_bit)
    }

    /// Returns the number of values in each channel.
    pub(super) fn get_length(&self) -> u32 {
        (self.bytes.len() / self.get_value_size()) as u32 >> u32::from(self.is_stereo)
    }

    /// Converts the values from unsigned to signed.
    pub(super) fn convert_from_unsigned(&mut self) {
        let value_size = self.get_value_size();
        for high_byte in self.bytes.iter_mut().skip(value_size - 1).step_by(value_size) {
            *high_byte ^= 0x80;
        }
    }

    /// Makes the second half the right channel. Its deltas must have been summed on from those of the first half.
    pub(super) fn split_delta_channels(&mut self) {
        self.is_stereo = true;
        let value_size = self.get_value_size();
        let channel_size = self.get_length() as usize * value_size;
        let (left, right) = self.bytes.split_at_mut(channel_size);
        let read_value = |bytes: &[u8]| u16::from_le_bytes([bytes[0], bytes[value_size - 1]]);
        let bias = left.rchunks_exact(value_size).next().map_or(0, read_value);
        for bytes in right.chunks_exact_mut(value_size) {
            let value = read_value(bytes).wrapping_sub(bias);
            bytes.copy_from_slice(&value.to_le_bytes()[..value_size]);
        }
    }
}
