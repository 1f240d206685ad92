//! Collects the packets from a symphonia demuxer, and encodes them as a track's data.

use std::io::Cursor;
use std::path::Path;

use oxcade_audio::decoder::{Decoder, PacketDecoder, PacketSize, PacketStream};
use oxcade_core::runtime_api::TrackFormat;
use symphonia::core::errors::Error as SymphoniaError;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::meta::Tag;
use symphonia::core::packet::Packet;

use super::tags::apply_tags;
use crate::error::catch_decoder_panic;
use crate::track::TrackFile;
use crate::track::recording::track::{check_limits, create_track};
use crate::{Error, Result};

/// Creates the error for a file at `path` that is damaged as `reason` says.
pub(super) fn create_corruption_error(path: &Path, reason: impl std::fmt::Display) -> Error {
    Error::new(path, format!("the file is corrupt: {reason}")).hint("copy or export it again")
}

/// Creates the error for a file at `path` whose end is missing.
pub(super) fn create_truncation_error(path: &Path) -> Error {
    Error::new(path, "the file is truncated").hint("copy or export it again")
}

fn convert_error(path: &Path, error: &SymphoniaError) -> Error {
    match error {
        SymphoniaError::IoError(_) => create_truncation_error(path),
        SymphoniaError::Unsupported(_) => Error::new(path, format!("it has an {error}")).hint("export it again"),
        _ => create_corruption_error(path, error),
    }
}

/// Returns a source of `bytes` that cannot seek, so that a demuxer reports only a length that the file states.
pub(super) fn create_source(bytes: &[u8]) -> MediaSourceStream<'_> {
    MediaSourceStream::new(Box::new(ReadOnlySource::new(Cursor::new(bytes))), Default::default())
}

/// The audio stream of a file.
pub(super) struct DemuxedStream {
    /// The length, delay and padding that the file's headers state.
    #[cfg(any(feature = "mp3", feature = "flac"))]
    pub(super) header: symphonia::core::formats::Track,
    pub(super) sample_rate: u32,
    pub(super) codec_setup: Vec<u8>,
    pub(super) packets: Vec<Packet>,
    pub(super) tags: Vec<Tag>,
}

/// Which samples of a stream's packets belong to the track, and how a decoder reaches them.
pub(super) struct Framing {
    /// The number of samples to discard at the start.
    pub(super) delay: u64,
    /// The number of samples to discard at the end.
    pub(super) padding: u64,
    /// The value of [`PacketStream::preroll_count`].
    pub(super) preroll_count: u32,
}

impl DemuxedStream {
    /// Reads all of `bytes` with the demuxer that `open_reader` creates, or until the stream exceeds the limits.
    pub(super) fn read<'a, R: FormatReader>(
        path: &Path,
        bytes: &'a [u8],
        open_reader: impl FnOnce(MediaSourceStream<'a>, FormatOptions) -> std::result::Result<R, SymphoniaError>,
    ) -> Result<Self> {
        catch_decoder_panic(path, || {
            let reader = open_reader(create_source(bytes), FormatOptions::default());
            let mut reader = reader.map_err(|error| convert_error(path, &error))?;
            let header = reader.first_track(TrackType::Audio).cloned();
            let header = header.ok_or_else(|| create_corruption_error(path, "it has no valid audio header"))?;
            let parameters = header.codec_params.as_ref().and_then(|parameters| parameters.audio());
            let sample_rate = parameters.and_then(|parameters| parameters.sample_rate).unwrap_or(0);
            let codec_setup = parameters.and_then(|parameters| parameters.extra_data.clone()).unwrap_or_default();
            check_limits(path, sample_rate, header.num_frames.unwrap_or(0))?;
            let mut packets = Vec::new();
            let mut sample_count = 0;
            while let Some(packet) = reader.next_packet().map_err(|error| convert_error(path, &error))? {
                if packet.track_id == header.id {
                    sample_count += packet.dur.get();
                    // One second allows for the delay and the padding. `into_track` checks the exact length.
                    check_limits(path, sample_rate, sample_count.saturating_sub(sample_rate.into()))?;
                    packets.push(packet);
                }
            }
            let tags = reader.metadata().skip_to_latest().map(|revision| revision.media.tags.clone());
            Ok(Self {
                #[cfg(any(feature = "mp3", feature = "flac"))]
                header,
                sample_rate,
                codec_setup: codec_setup.into(),
                packets,
                tags: tags.unwrap_or_default(),
            })
        })
    }

    /// Returns the number of samples that the packets decode to, with the delay and the padding.
    pub(super) fn count_samples(&self) -> u64 {
        self.packets.iter().map(|packet| packet.block_dur().get()).sum()
    }

    /// Creates the track, whose packets are in `format`, with the loop and the beats of the tags.
    pub(super) fn into_track(self, path: &Path, format: TrackFormat, framing: &Framing) -> Result<TrackFile> {
        let sample_count = self.count_samples().saturating_sub(framing.delay).saturating_sub(framing.padding);
        let mut track = create_track(path, format, self.sample_rate, sample_count)?;
        let mut stream = PacketStream {
            codec_setup: self.codec_setup,
            preroll_count: framing.preroll_count,
            delay: framing.delay as u32,
            sample_count: track.sample_count,
            packet_sizes: Vec::with_capacity(self.packets.len()),
        };
        let mut packet_data = Vec::new();
        for packet in &self.packets {
            let size =
                PacketSize { byte_count: packet.data.len() as u32, sample_count: packet.block_dur().get() as u32 };
            stream.packet_sizes.push(size);
            packet_data.extend_from_slice(&packet.data);
        }
        track.data = stream.encode(&packet_data);
        // Only the codec validates its headers in full.
        catch_decoder_panic(path, || {
            PacketDecoder::new(format, &track.data)
                .and_then(|mut decoder| decoder.read_samples(0, &mut [[0; 2]]))
                .map_err(|problem| create_corruption_error(path, problem.message))
        })?;
        apply_tags(&mut track, &self.tags);
        Ok(track)
    }
}
