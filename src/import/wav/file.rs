//! Parses the format, the samples and the loop of a WAV file.

use std::path::Path;

use super::chunks::{read_array, split_chunks};
use super::encoding::Encoding;
use crate::{Error, Result};

/// The format tag of a `fmt` chunk whose extension has the actual tag.
const EXTENSIBLE_FORMAT_TAG: u16 = 0xfffe;

/// The first loop of a `smpl` chunk.
#[cfg(feature = "audio")]
#[derive(Clone, Copy)]
pub(crate) struct SamplerLoop {
    /// Whether it plays forward, as opposed to backward or in alternate directions.
    pub(crate) is_forward: bool,
    pub(crate) first_index: u32,
    pub(crate) last_index: u32,
}

#[cfg(feature = "audio")]
impl SamplerLoop {
    fn parse(body: &[u8]) -> Option<Self> {
        let read_u32 = |offset| read_array(body, offset).map(u32::from_le_bytes);
        let loop_count = read_u32(28)?;
        (loop_count > 0).then_some(Self {
            is_forward: read_u32(40)? == 0,
            first_index: read_u32(44)?,
            last_index: read_u32(48)?,
        })
    }
}

/// The fields of a `fmt` chunk.
struct FormatChunk {
    format_tag: u16,
    channel_count: u16,
    sample_rate: u32,
    /// The size of a sample with all its channels, in bytes.
    block_size: u16,
    /// The number of significant bits in a value.
    bit_count: u16,
    /// It is `None` unless the chunk is extensible.
    speaker_mask: Option<u32>,
}

impl FormatChunk {
    fn parse(body: &[u8]) -> Option<Self> {
        let read_u16 = |offset| read_array(body, offset).map(u16::from_le_bytes);
        let read_u32 = |offset| read_array(body, offset).map(u32::from_le_bytes);
        let mut format = Self {
            format_tag: read_u16(0)?,
            channel_count: read_u16(2).filter(|count| *count > 0)?,
            sample_rate: read_u32(4)?,
            block_size: read_u16(12)?,
            bit_count: read_u16(14)?,
            speaker_mask: None,
        };
        if format.format_tag == EXTENSIBLE_FORMAT_TAG {
            format.bit_count = read_u16(18).filter(|count| *count > 0).unwrap_or(format.bit_count);
            format.speaker_mask = Some(read_u32(20)?);
            format.format_tag = read_u16(24)?;
        }
        Some(format)
    }
}

/// A parsed WAV file. A *sample* has a value for each channel.
pub(crate) struct WavFile<'a> {
    /// The sample rate, in Hz.
    pub(crate) sample_rate: u32,
    pub(crate) channel_count: usize,
    pub(crate) encoding: Encoding,
    /// A whole number of samples.
    pub(crate) data: &'a [u8],
    /// A bit for each channel's speaker, or 0 if the file does not name them.
    #[cfg(feature = "audio")]
    pub(crate) speaker_mask: u32,
    #[cfg(feature = "audio")]
    pub(crate) sampler_loop: Option<SamplerLoop>,
}

impl<'a> WavFile<'a> {
    /// Parses `bytes`, which are the contents of the RIFF or RF64 file at `path`.
    pub(crate) fn parse(path: &Path, bytes: &'a [u8]) -> Result<Self> {
        let create_error = |reason: &str| {
            Error::new(path, format!("it is not a readable WAV: {reason}")).hint("export it as a 16-bit PCM WAV")
        };
        let chunks = match (read_array(bytes, 0).as_ref(), read_array(bytes, 8).as_ref()) {
            (Some(b"RIFF" | b"RF64" | b"BW64"), Some(b"WAVE")) => split_chunks(&bytes[12..]),
            (Some(b"RIFX"), Some(b"WAVE")) => return Err(create_error("big-endian RIFX is not supported")),
            _ => return Err(create_error("it has no RIFF WAVE header")),
        };
        let find_chunk = |id: &[u8; 4]| chunks.iter().find(|chunk| &chunk.id == id);
        let format = find_chunk(b"fmt ").and_then(|chunk| FormatChunk::parse(chunk.body));
        let format = format.ok_or_else(|| create_error("its fmt chunk is missing or invalid"))?;
        let channel_count = usize::from(format.channel_count);
        let value_size = usize::from(format.block_size) / channel_count;
        let mut encoding = Encoding::from_format_tag(format.format_tag, value_size)
            .map_err(|name| create_error(&format!("{name} is not supported")))?;
        if !(1..=value_size * 8).contains(&format.bit_count.into()) {
            return Err(create_error(&format!("it states {} bits in values of {value_size} bytes", format.bit_count)));
        }
        let data = find_chunk(b"data").ok_or_else(|| create_error("it has no data chunk"))?;
        if data.body.len() < data.declared_size {
            let sizes = format!("{} of its {} bytes of samples", data.body.len(), data.declared_size);
            return Err(create_error(&format!("it is truncated, after {sizes}")));
        }
        let data = &data.body[..data.body.len() - data.body.len() % (value_size * channel_count)];
        if encoding == Encoding::Signed(4) && format.bit_count == 24 {
            encoding = Encoding::detect_24_bit_alignment(data, format.speaker_mask.is_some());
        }
        Ok(Self {
            sample_rate: format.sample_rate,
            channel_count,
            encoding,
            data,
            #[cfg(feature = "audio")]
            speaker_mask: format.speaker_mask.unwrap_or(0),
            #[cfg(feature = "audio")]
            sampler_loop: find_chunk(b"smpl").and_then(|chunk| SamplerLoop::parse(chunk.body)),
        })
    }

    /// Returns the length in samples.
    pub(crate) fn sample_count(&self) -> usize {
        self.data.len() / (self.encoding.byte_count() * self.channel_count)
    }

    /// Returns the interleaved values of the channels, at a full scale of 1.
    pub(crate) fn decode_values(&self) -> Vec<f64> {
        self.data.chunks_exact(self.encoding.byte_count()).map(|bytes| self.encoding.decode_value(bytes)).collect()
    }
}
