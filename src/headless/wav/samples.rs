//! Streams samples to a WAV file, within the format's size limit.

use std::io::{self, Seek, Write};

use oxcade_core::TICKS_PER_SECOND;

/// The sample rate of the output, in Hz.
pub const SAMPLE_RATE: u32 = 48_000;
pub(super) const SAMPLES_PER_TICK: usize = SAMPLE_RATE as usize / TICKS_PER_SECOND as usize;
/// The number of values in 12 hours of one channel, which fits the format's 4 GB limit.
const MAX_VALUE_COUNT: usize = 12 * 3600 * SAMPLE_RATE as usize;

pub(super) struct SampleWriter<W: Write + Seek>(hound::WavWriter<W>);

pub(super) fn to_io_error(error: hound::Error) -> io::Error {
    if let hound::Error::IoError(error) = error { error } else { io::Error::other(error) }
}

impl<W: Write + Seek> SampleWriter<W> {
    /// Writes the header for `channel_count` channels to `output`.
    pub(super) fn new(output: W, channel_count: u16) -> io::Result<Self> {
        let spec = hound::WavSpec {
            channels: channel_count,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        hound::WavWriter::new(output, spec).map(Self).map_err(to_io_error)
    }

    /// Appends the interleaved `values`.
    pub(super) fn write_values(&mut self, values: &[i16]) -> io::Result<()> {
        if self.0.len() as usize + values.len() > MAX_VALUE_COUNT {
            return Err(io::Error::other("a WAV is limited to 12 hours in mono, and 6 hours in stereo"));
        }
        let mut block = self.0.get_i16_writer(values.len() as u32);
        for &value in values {
            block.write_sample(value);
        }
        block.flush().map_err(to_io_error)
    }

    /// Updates the length fields in the header, and flushes.
    pub(super) fn finish(self) -> io::Result<()> {
        self.0.finalize().map_err(to_io_error)
    }
}
