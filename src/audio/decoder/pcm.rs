//! Reads uncompressed samples.

use oxcade_core::Problem;

use super::Decoder;
use crate::StereoSample;

/// Signed 16-bit little-endian data with `CHANNEL_COUNT` interleaved channels, which is 1 or 2.
pub(super) struct PcmDecoder<const CHANNEL_COUNT: usize>(pub(super) &'static [u8]);

impl<const CHANNEL_COUNT: usize> Decoder for PcmDecoder<CHANNEL_COUNT> {
    fn read_samples(&mut self, start: u32, output: &mut [StereoSample]) -> Result<(), Problem> {
        let samples = self.0.as_chunks::<2>().0.as_chunks::<CHANNEL_COUNT>().0;
        output.fill([0; 2]);
        for (target, values) in output.iter_mut().zip(samples.get(start as usize..).unwrap_or_default()) {
            *target = [i16::from_le_bytes(values[0]), i16::from_le_bytes(values[CHANNEL_COUNT - 1])];
        }
        Ok(())
    }
}
