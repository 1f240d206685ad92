//! Decodes the Vorbis, MP3 or FLAC packets of a [`PacketStream`], from any sample.

use oxcade_core::Problem;
use oxcade_core::runtime_api::TrackFormat;
use symphonia::core::audio::{Audio, AudioBuffer, Channels, GenericAudioBufferRef, sample::Sample};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions, well_known};
use symphonia::core::packet::PacketRef;
use symphonia::core::units::{Duration, Timestamp};
use symphonia::default::codecs;

use super::Decoder;
use super::downmix::{compute_stereo_gains, quantize_sample};
use super::packet_stream::{PacketSize, PacketStream};
use crate::StereoSample;

/// The most samples in a packet, which is FLAC's limit.
const MAX_PACKET_SAMPLE_COUNT: u32 = 65_535;

/// The position at which a packet starts.
#[derive(Clone, Copy, Default)]
struct PacketStart {
    byte_offset: u32,
    /// It counts the encoder's delay.
    sample_index: u32,
}

/// The decoder of a compressed track. A packet that is corrupt decodes to silence, so later samples keep their indexes.
pub struct PacketDecoder<'a> {
    codec: Box<dyn AudioDecoder>,
    packet_data: &'a [u8],
    /// The start of each packet, and then the end of the last.
    packet_starts: Vec<PacketStart>,
    preroll_count: usize,
    delay: u32,
    sample_count: u32,
    /// The index of the packet that `codec` expects next.
    next_packet_index: usize,
    /// The samples of the packet before `next_packet_index`.
    samples: Vec<[f32; 2]>,
}

impl<'a> PacketDecoder<'a> {
    /// Creates a decoder for `data`, which is an encoded [`PacketStream`] with packets in `format`.
    pub fn new(format: TrackFormat, data: &'a [u8]) -> Result<Self, Problem> {
        let (stream, packet_data) = PacketStream::decode(data)?;
        let packet_starts = compute_packet_starts(&stream.packet_sizes).filter(|starts| {
            let end = starts[starts.len() - 1];
            let last_sample_end = stream.delay.checked_add(stream.sample_count);
            end.byte_offset as usize == packet_data.len()
                && last_sample_end.is_some_and(|last| last <= end.sample_index)
        });
        Ok(Self {
            packet_starts: packet_starts
                .ok_or_else(|| Problem::new("the track's data does not match its packet table"))?,
            codec: create_codec(format, stream.codec_setup)?,
            packet_data,
            preroll_count: stream.preroll_count as usize,
            delay: stream.delay,
            sample_count: stream.sample_count,
            next_packet_index: 0,
            samples: Vec::new(),
        })
    }

    /// Fills `self.samples` from the packet at `packet_index`, after decoding those that it depends on.
    fn load_packet(&mut self, packet_index: usize) {
        let preroll_index = packet_index.saturating_sub(self.preroll_count);
        if !(preroll_index..=packet_index + 1).contains(&self.next_packet_index) {
            self.codec.reset();
            self.next_packet_index = preroll_index;
        }
        while self.next_packet_index <= packet_index {
            self.decode_next_packet();
        }
    }

    fn decode_next_packet(&mut self) {
        let start = self.packet_starts[self.next_packet_index];
        let end = self.packet_starts[self.next_packet_index + 1];
        self.next_packet_index += 1;
        self.samples.clear();
        self.samples.resize((end.sample_index - start.sample_index) as usize, [0.0; 2]);
        let data = &self.packet_data[start.byte_offset as usize..end.byte_offset as usize];
        match self.codec.decode_ref(&PacketRef::new(0, Timestamp::ZERO, Duration::ZERO, data)) {
            Ok(GenericAudioBufferRef::F32(buffer)) => mix_channels(buffer, |value| value, &mut self.samples),
            Ok(GenericAudioBufferRef::S32(buffer)) => {
                mix_channels(buffer, |value| value as f32 / -(i32::MIN as f32), &mut self.samples);
            }
            // The next packet must not overlap with the one before the corrupt packet.
            _ => self.codec.reset(),
        }
    }
}

impl Decoder for PacketDecoder<'_> {
    fn read_samples(&mut self, start: u32, output: &mut [StereoSample]) -> Result<(), Problem> {
        let sample_count = output.len().min(self.sample_count.saturating_sub(start) as usize);
        output[sample_count..].fill([0; 2]);
        let mut written_count = 0;
        while written_count < sample_count {
            let sample_index = self.delay + start + written_count as u32;
            let packet_index = self.packet_starts.partition_point(|packet| packet.sample_index <= sample_index) - 1;
            self.load_packet(packet_index);
            let samples = &self.samples[(sample_index - self.packet_starts[packet_index].sample_index) as usize..];
            for (target, sample) in output[written_count..sample_count].iter_mut().zip(samples) {
                *target = quantize_sample(*sample);
            }
            written_count += samples.len();
        }
        Ok(())
    }
}

/// Returns the running totals of `sizes`, from zero, or `None` if one is out of range.
fn compute_packet_starts(sizes: &[PacketSize]) -> Option<Vec<PacketStart>> {
    let mut start = PacketStart::default();
    let mut starts = Vec::with_capacity(sizes.len() + 1);
    starts.push(start);
    for size in sizes {
        if size.sample_count > MAX_PACKET_SAMPLE_COUNT {
            return None;
        }
        start.byte_offset = start.byte_offset.checked_add(size.byte_count)?;
        start.sample_index = start.sample_index.checked_add(size.sample_count)?;
        starts.push(start);
    }
    Some(starts)
}

/// Creates the codec of `format` from its headers, `codec_setup`.
fn create_codec(format: TrackFormat, codec_setup: Vec<u8>) -> Result<Box<dyn AudioDecoder>, Problem> {
    let mut parameters = AudioCodecParameters::new();
    parameters.with_extra_data(codec_setup.into());
    // `read_samples` trims the delay and the padding.
    let options = AudioDecoderOptions::default().gapless(false);
    let codec = match format {
        #[cfg(feature = "ogg")]
        TrackFormat::Vorbis => {
            codecs::VorbisDecoder::try_new(parameters.for_codec(well_known::CODEC_ID_VORBIS), &options)
                .map(|codec| Box::new(codec) as _)
        }
        #[cfg(feature = "mp3")]
        TrackFormat::Mp3 => codecs::MpaDecoder::try_new(parameters.for_codec(well_known::CODEC_ID_MP3), &options)
            .map(|codec| Box::new(codec) as _),
        #[cfg(feature = "flac")]
        TrackFormat::Flac => codecs::FlacDecoder::try_new(parameters.for_codec(well_known::CODEC_ID_FLAC), &options)
            .map(|codec| Box::new(codec) as _),
        _ => return Err(Problem::new(format!("this build has no decoder for the format {format:?}"))),
    };
    codec.map_err(|error| Problem::new(format!("the codec's headers are invalid: {error}")))
}

/// Adds the channels of `buffer` to `output`. `normalize` converts a value to a full scale of 1.
fn mix_channels<S: Sample>(buffer: &AudioBuffer<S>, normalize: impl Fn(S) -> f32, output: &mut [[f32; 2]]) {
    // The low bits of symphonia's positions are those of a WAV channel mask.
    let speaker_mask = match buffer.spec().channels() {
        Channels::Positioned(positions) => positions.bits() as u32,
        _ => 0,
    };
    let gains = compute_stereo_gains(buffer.num_planes(), speaker_mask);
    for (channel, [left_gain, right_gain]) in buffer.iter_planes().zip(gains) {
        for (target, &value) in output.iter_mut().zip(channel) {
            let value = normalize(value);
            target[0] += value * left_gain;
            target[1] += value * right_gain;
        }
    }
}
