//! Reads MOD, XM, S3M and IT files, as songs for the player in `oxcade_audio::decoder::module`.
//!
//! `xmrs` unpacks the patterns and the samples. Its instruments omit settings that playback needs, such as envelopes
//! with more than 12 points, so the file for each format reads those from the headers.

mod commands;
mod fields;
mod it;
mod it_commands;
mod pcm;
mod protracker;
mod s3m;
mod sequence;
mod source;
#[cfg(test)]
mod tests;
mod xm;
mod xm_commands;

use std::path::Path;

use oxcade_audio::decoder::module::{SAMPLE_RATE, encode_song};
use oxcade_core::runtime_api::TrackFormat;

use self::fields::Fields;
use self::source::Source;
use super::TrackFile;
use crate::error::catch_decoder_panic;
use crate::{Error, Result};

/// Reads the module in `bytes`, whose format is detected from its contents. `path` is only used in errors.
pub fn read_module(path: &Path, bytes: &[u8]) -> Result<TrackFile> {
    let mut source = catch_decoder_panic(path, || read_source(path, bytes))?;
    let rows = sequence::unroll_song(&mut source).map_err(|message| Error::new(path, message))?;
    let beat_rows = rows.iter().filter(|row| row.row.is_multiple_of(source.rows_per_beat));
    let (data, extent) = encode_song(source.song, &source.pcm);
    Ok(TrackFile {
        format: TrackFormat::Module,
        data,
        sample_rate: SAMPLE_RATE,
        sample_count: extent.sample_count,
        loop_range: (extent.loop_start > 0).then_some(extent.loop_start..extent.sample_count),
        loop_tail_count: extent.tail_count,
        beats: beat_rows.map(|row| row.sample_index).collect(),
        rows,
        warnings: source.warnings.into_iter().collect(),
    })
}

fn read_source(path: &Path, bytes: &[u8]) -> Result<Source> {
    let file = Fields::new(bytes);
    let (name, result) = if bytes.starts_with(b"IMPM") {
        ("IT", it::read_it(file))
    } else if bytes.starts_with(b"Extended Module:") {
        ("XM", xm::read_xm(file))
    } else if bytes.get(44..48) == Some(b"SCRM") {
        ("S3M", s3m::read_s3m(file))
    } else {
        ("MOD", protracker::read_mod(file))
    };
    result.map_err(|reason| {
        Error::new(path, format!("the {name} file cannot be read: {reason}"))
            .hint("open it in a tracker such as OpenMPT, and save it again")
    })
}
