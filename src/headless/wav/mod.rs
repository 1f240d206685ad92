//! Encodes the console's audio as a 16-bit WAV.

mod run;
mod samples;

use std::io::{self, Seek, Write};

use oxcade_core::runtime_api::{ChipFrame, Synth};
pub(crate) use run::RunWavWriter;
pub use samples::SAMPLE_RATE;
use samples::{SAMPLES_PER_TICK, SampleWriter};

/// Synthesizes chip frames and streams the samples to a mono WAV file.
pub struct WavWriter<W: Write + Seek> {
    writer: SampleWriter<W>,
    synth: Synth,
}

impl<W: Write + Seek> WavWriter<W> {
    /// Writes the WAV header to `output`.
    pub fn new(output: W) -> io::Result<Self> {
        Ok(Self { writer: SampleWriter::new(output, 1)?, synth: Synth::new(SAMPLE_RATE) })
    }

    /// Synthesizes and appends the samples of one tick.
    pub fn write_tick(&mut self, audio_frame: &ChipFrame) -> io::Result<()> {
        let mut samples = [0; SAMPLES_PER_TICK];
        self.synth.render(audio_frame, &mut samples);
        self.writer.write_values(&samples)
    }

    /// Updates the length fields in the header, and flushes.
    pub fn finish(self) -> io::Result<()> {
        self.writer.finish()
    }
}
