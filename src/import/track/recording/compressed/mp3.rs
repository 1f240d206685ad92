//! Reads MP3 files.

use std::path::Path;

use oxcade_core::runtime_api::TrackFormat;
use symphonia::core::meta::{MetadataOptions, MetadataReader, Tag};
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;
use symphonia::default::formats::MpaReader;
use symphonia::default::meta::Id3v2Reader;

use super::demuxer::{DemuxedStream, Framing, create_corruption_error, create_source, create_truncation_error};
use super::id3::split_id3_tags;
use crate::error::catch_decoder_panic;
use crate::track::TrackFile;
use crate::{Error, Result};

/// The size of the largest frame, in bytes.
const MAX_FRAME_SIZE: usize = 1441;
/// The channel mode of joint stereo, in the last byte of a frame's header. The two bits below it select its methods.
const JOINT_STEREO: u8 = 0x40;
const INTENSITY_FLAG: u8 = 0x10;

/// The fields of a frame's header that are the same throughout a stream.
#[derive(Clone, Copy, PartialEq, Eq)]
struct FrameFormat {
    version_bits: u8,
    layer: u8,
    sample_rate_index: u8,
    is_mono: bool,
}

impl FrameFormat {
    fn parse(frame: &Packet) -> Self {
        Self {
            version_bits: frame.data[1] >> 3 & 3,
            layer: 4 - (frame.data[1] >> 1 & 3),
            sample_rate_index: frame.data[2] >> 2 & 3,
            is_mono: frame.data[3] >> 6 == 3,
        }
    }

    fn is_mpeg1(self) -> bool {
        self.version_bits == 3
    }
}

/// Reads the MP3 file in `bytes`. If it has a LAME header, the encoder's delay and padding are trimmed.
pub(crate) fn read_mp3(path: &Path, bytes: &[u8]) -> Result<TrackFile> {
    let (id3_tags, frames) = split_id3_tags(bytes);
    if matches!(frames, [0xff, 0xe0..=0xff, 0x00..=0x0f, ..]) {
        return Err(Error::new(path, "free-format MP3 is not supported").hint("export it at a standard bit rate"));
    }
    let mut stream = DemuxedStream::read(path, frames, MpaReader::try_new)?;
    let (frame_count, has_partial_frame) = count_frames(path, frames, &stream)?;
    stream.packets.truncate(frame_count);
    let format = FrameFormat::parse(&stream.packets[0]);
    if format.layer != 3 {
        return Err(
            Error::new(path, format!("the MP{} format is not supported", format.layer)).hint("export it as MP3")
        );
    }
    for frame in &mut stream.packets {
        normalize_frame(format, frame);
    }
    let framing = Framing {
        delay: stream.header.delay.unwrap_or(0).into(),
        padding: stream.header.padding.unwrap_or(0).into(),
        preroll_count: compute_preroll_count(format, &stream.packets),
    };
    // Some encoders count the frame that has their header.
    let max_stated_count = stream.count_samples() + stream.packets[0].block_dur().get();
    if stream.header.num_frames.is_some_and(|count| count + framing.delay + framing.padding > max_stated_count) {
        return Err(create_truncation_error(path));
    }
    let has_intensity_stereo = stream.packets.iter().any(|frame| frame.data[3] & 0xd0 == JOINT_STEREO | INTENSITY_FLAG);
    let tags: Vec<_> = id3_tags.into_iter().map(|tag| read_id3v2_tag(path, tag)).collect();
    stream.tags = tags.iter().flatten().flatten().cloned().collect();
    let mut track = stream.into_track(path, TrackFormat::Mp3, &framing)?;
    if tags.iter().any(Option::is_none) {
        track.warnings.push("its ID3 tag is corrupt, so any loop or tempo in it is ignored".into());
    }
    if has_partial_frame {
        track.warnings.push("its last frame is incomplete, and is not played; the file may be truncated".into());
    }
    if has_intensity_stereo && !format.is_mpeg1() {
        track
            .warnings
            .push("it has MPEG-2 intensity stereo, which is decoded inexactly; export it as Ogg Vorbis".into());
    }
    Ok(track)
}

/// Works around two faults of symphonia 0.6.1, without changing the audio in `frame`.
fn normalize_frame(format: FrameFormat, frame: &mut Packet) {
    // The demuxer counts trimmed samples twice in `block_dur`.
    frame.dur = Duration::new(if format.is_mpeg1() { 1152 } else { 576 });
    frame.trim_start = Duration::ZERO;
    frame.trim_end = Duration::ZERO;
    // The decoder refuses joint stereo with different block types, even if the frame codes its channels separately.
    if frame.data[3] & 0xf0 == JOINT_STEREO {
        frame.data[3] &= !JOINT_STEREO;
    }
}

/// Returns how many of the packets of `stream` are the frames of `bytes`, which is at least 1, and whether an incomplete
/// frame follows them.
///
/// The demuxer searches for each frame's header, so it skips damaged data, and finds false frames in trailing tags.
fn count_frames(path: &Path, bytes: &[u8], stream: &DemuxedStream) -> Result<(usize, bool)> {
    let first_frame = stream.packets.first().ok_or_else(|| create_truncation_error(path))?;
    let format = FrameFormat::parse(first_frame);
    let sync_bytes = &first_frame.data[..2];
    // One frame can precede it: the encoder's header, or the end of a frame where the file was cut from a longer one.
    let has_header = stream.header.num_frames.is_some() || stream.header.delay.is_some();
    let max_offset = if bytes.starts_with(sync_bytes) && !has_header { 0 } else { MAX_FRAME_SIZE };
    let offset = (0..=max_offset.min(bytes.len())).find(|offset| bytes[*offset..].starts_with(&first_frame.data));
    let mut rest =
        &bytes[offset.ok_or_else(|| create_corruption_error(path, "it does not start with an MP3 frame"))?..];
    let mut frame_count = 0;
    while let Some(frame) = stream.packets.get(frame_count).filter(|frame| rest.starts_with(&frame.data)) {
        if FrameFormat::parse(frame) != format {
            let message = format!("its sample rate or its number of channels changes at frame {frame_count}");
            return Err(Error::new(path, message).hint("export it again"));
        }
        rest = &rest[frame.data.len()..];
        frame_count += 1;
    }
    let has_more_frames = stream.packets[frame_count..].array_windows().any(|frames: &[Packet; 3]| {
        frames.iter().all(|frame| FrameFormat::parse(frame) == FrameFormat::parse(&frames[0]))
    });
    if has_more_frames && !rest.starts_with(b"APETAGEX") {
        return Err(create_corruption_error(
            path,
            format!("frame {frame_count} is damaged, or starts a second stream"),
        ));
    }
    // Old encoders and splitters end a file inside a frame. One that writes a header does not.
    let has_partial_frame = rest.starts_with(sync_bytes) || rest == [0xff];
    if has_partial_frame && has_header {
        return Err(create_truncation_error(path));
    }
    Ok((frame_count, has_partial_frame))
}

/// Returns the number of earlier frames that any of `frames` can depend on.
fn compute_preroll_count(format: FrameFormat, frames: &[Packet]) -> u32 {
    const HEADER_AND_CHECKSUM_SIZE: usize = 6;
    /// The filter banks have the state of two granules, and a frame has one or two.
    const FILTER_FRAME_COUNT: usize = 2;
    let (reservoir_size, side_info_size) = match (format.is_mpeg1(), format.is_mono) {
        (true, false) => (511usize, 32),
        (true, true) => (511, 17),
        (false, false) => (255, 17),
        (false, true) => (255, 9),
    };
    // A frame's data can start in the bit reservoir, which is the data area of the frames before it.
    let min_frame_size = frames.iter().map(|frame| frame.data.len()).min().unwrap_or(0);
    let min_data_size = min_frame_size.saturating_sub(HEADER_AND_CHECKSUM_SIZE + side_info_size).max(1);
    (FILTER_FRAME_COUNT + reservoir_size.div_ceil(min_data_size)) as u32
}

/// Returns the frames of the ID3v2 tag in `bytes`, or `None` if it is corrupt.
fn read_id3v2_tag(path: &Path, bytes: &[u8]) -> Option<Vec<Tag>> {
    let read_frames = || Id3v2Reader::try_new(create_source(bytes), MetadataOptions::default())?.read_all();
    let metadata = catch_decoder_panic(path, || Ok(read_frames())).ok()?.ok()?;
    Some(metadata.revision.media.tags)
}
