//! Reads FLAC files.

use std::path::Path;

use oxcade_core::runtime_api::TrackFormat;
use symphonia::default::formats::FlacReader;

use super::demuxer::{DemuxedStream, Framing, create_corruption_error, create_truncation_error};
use super::id3::split_id3_tags;
use crate::Result;
use crate::track::TrackFile;

/// Reads the FLAC file in `bytes`.
pub(crate) fn read_flac(path: &Path, bytes: &[u8]) -> Result<TrackFile> {
    let (_, bytes) = split_id3_tags(bytes);
    let bytes = disable_unused_blocks(bytes);
    let stream = DemuxedStream::read(path, &bytes, FlacReader::try_new)?;
    // The demuxer drops a frame with a wrong checksum. A stream that was cut from a longer one does not start at 0.
    for [packet, next_packet] in stream.packets.array_windows() {
        if packet.pts.checked_add(packet.dur) != Some(next_packet.pts) {
            let reason = format!("the frame after sample {} is damaged, or starts a second stream", packet.pts);
            return Err(create_corruption_error(path, reason));
        }
    }
    if !stream.packets.last().is_some_and(|packet| bytes.ends_with(&packet.data)) && stream.header.num_frames.is_none()
    {
        return Err(create_truncation_error(path));
    }
    let sample_count = stream.count_samples();
    if let Some(stated_count) = stream.header.num_frames.filter(|stated_count| sample_count < *stated_count) {
        let reason = format!("it is truncated or damaged, and has {sample_count} of its {stated_count} samples");
        return Err(create_corruption_error(path, reason));
    }
    stream.into_track(path, TrackFormat::Flac, &Framing { delay: 0, padding: 0, preroll_count: 0 })
}

/// Copies the FLAC file in `bytes`, and marks each metadata block that a track does not use as padding.
///
/// The demuxer would refuse the whole file for an invalid picture, cue sheet or seek table.
fn disable_unused_blocks(bytes: &[u8]) -> Vec<u8> {
    const LAST_BLOCK_FLAG: u8 = 0x80;
    const STREAM_INFO: u8 = 0;
    const PADDING: u8 = 1;
    const VORBIS_COMMENT: u8 = 4;
    let mut bytes = bytes.to_vec();
    let mut offset = b"fLaC".len();
    while let Some(&[type_byte, a, b, c, ..]) = bytes.get(offset..) {
        if !matches!(type_byte & !LAST_BLOCK_FLAG, STREAM_INFO | VORBIS_COMMENT) {
            bytes[offset] = type_byte & LAST_BLOCK_FLAG | PADDING;
        }
        if type_byte & LAST_BLOCK_FLAG != 0 {
            break;
        }
        offset += 4 + u32::from_be_bytes([0, a, b, c]) as usize;
    }
    bytes
}
