//! Reads WAV files, and converts them to 16-bit mono PCM for the chip channels.

mod chunks;
pub(crate) mod encoding;
mod file;
#[cfg(test)]
mod tests;

use std::path::Path;

pub(crate) use file::WavFile;

use crate::{Error, FileReader, Result};

/// The maximum output sample rate, in Hz. Audio with a higher rate is decimated.
const MAX_SAMPLE_RATE: u32 = 48_000;
const MIN_SAMPLE_RATE: u32 = 1000;

/// Decoded mono audio.
#[derive(Debug, PartialEq, Eq)]
pub struct PcmAudio {
    /// The sample rate, in Hz.
    pub sample_rate: u32,
    /// The signed 16-bit samples, little-endian.
    pub pcm: Vec<u8>,
}

impl PcmAudio {
    /// Reads the WAV at `path`, converts it to 16 bits, and mixes its channels down to mono.
    pub fn read(files: &mut FileReader, path: &Path) -> Result<Self> {
        Self::decode(path, &files.read_bytes(path)?)
    }

    fn decode(path: &Path, bytes: &[u8]) -> Result<Self> {
        let wav = WavFile::parse(path, bytes)?;
        let (sample_count, sample_rate) = (wav.sample_count(), wav.sample_rate);
        if sample_count == 0 || sample_rate < MIN_SAMPLE_RATE || sample_count / sample_rate as usize >= 3600 {
            let hint =
                format!("audio must be non-empty, shorter than an hour, and sampled at {MIN_SAMPLE_RATE} Hz or more");
            return Err(Error::new(path, format!("it has {sample_count} samples at {sample_rate} Hz")).hint(hint));
        }
        let decimation = sample_rate.div_ceil(MAX_SAMPLE_RATE);
        let average = |group: &[f64]| (group.iter().sum::<f64>() / group.len() as f64 * 32768.0).round() as i16;
        let values = wav.decode_values();
        let pcm = values
            .chunks(wav.channel_count.saturating_mul(decimation as usize))
            .map(average)
            .flat_map(i16::to_le_bytes);
        Ok(Self { sample_rate: sample_rate / decimation, pcm: pcm.collect() })
    }
}
