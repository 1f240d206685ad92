//! Finds the ID3v2 tags that can precede an MP3 or FLAC stream.

const HEADER_SIZE: usize = 10;

/// Splits `bytes` into the ID3v2 tags at their start and the remainder. A truncated tag takes all the remaining bytes.
pub(crate) fn split_id3v2_tags(mut bytes: &[u8]) -> (Vec<&[u8]>, &[u8]) {
    let mut tags = Vec::new();
    while let &[b'I', b'D', b'3', _, _, flags, a, b, c, d, ..] = bytes {
        let body_size = [a, b, c, d].into_iter().fold(0, |size, byte| size << 7 | usize::from(byte & 0x7f));
        let footer_size = if flags & 0x10 == 0 { 0 } else { HEADER_SIZE };
        let (tag, rest) = bytes.split_at(bytes.len().min(HEADER_SIZE + body_size + footer_size));
        tags.push(tag);
        bytes = rest;
    }
    (tags, bytes)
}
