//! Separates the ID3 tags around an MP3 or FLAC stream from the stream.

use crate::id3v2::split_id3v2_tags;

const ID3V1_SIZE: usize = 128;

/// Splits `bytes` into the ID3v2 tags at their start and the stream, which excludes padding and an ID3v1 tag.
pub(super) fn split_id3_tags(bytes: &[u8]) -> (Vec<&[u8]>, &[u8]) {
    let (tags, bytes) = split_id3v2_tags(bytes);
    let stream = &bytes[bytes.iter().take_while(|byte| **byte == 0).count()..];
    match stream.split_last_chunk::<ID3V1_SIZE>() {
        Some((stream, [b'T', b'A', b'G', ..])) => (tags, stream),
        _ => (tags, stream),
    }
}
