//! Reads Ogg Vorbis files.

use std::path::Path;

use oxcade_core::runtime_api::TrackFormat;
use symphonia::default::formats::OggReader;

use super::demuxer::{DemuxedStream, Framing};
use super::ogg_pages::check_pages;
use crate::Result;
use crate::track::TrackFile;

/// Reads the Ogg Vorbis file in `bytes`.
pub(crate) fn read_ogg(path: &Path, bytes: &[u8]) -> Result<TrackFile> {
    let stream = DemuxedStream::read(path, check_pages(path, bytes)?, OggReader::try_new)?;
    // The first packet only primes the decoder. The first page can discard more, as samples with negative timestamps.
    let delay =
        stream.packets.first().map_or(0, |packet| packet.trim_start.get().max(packet.pts.get().min(0).unsigned_abs()));
    let padding = stream.packets.iter().rev().map(|packet| packet.trim_end.get()).take_while(|count| *count > 0).sum();
    // Each packet overlaps with the previous one.
    stream.into_track(path, TrackFormat::Vorbis, &Framing { delay, padding, preroll_count: 1 })
}
