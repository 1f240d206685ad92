//! Identifies audio formats by their magic bytes.

use super::AudioFormat;
use crate::FileFormat;
use crate::id3v2::split_id3v2_tags;

/// What the signature of an audio file identifies.
pub(super) enum Signature {
    Supported(AudioFormat),
    /// The name of the format.
    Unsupported(&'static str),
}

/// The offset and magic bytes of each unsupported format that a prefix identifies, and its name.
const UNSUPPORTED_FORMATS: &[(usize, &[u8], &str)] = &[
    (4, b"ftyp", "AAC in MP4 or M4A"),
    (0, b"ADIF", "AAC"),
    (8, b"AIFF", "AIFF"),
    (8, b"AIFC", "AIFF"),
    (0, b"\x30\x26\xb2\x75\x8e\x66\xcf\x11", "WMA"),
    (0, b"\x1a\x45\xdf\xa3", "WebM or Matroska"),
    (0, b"caff\0", "CAF"),
    (0, b".snd\0", "Sun AU"),
    (0, b"riff\x2e\x91\xcf\x11", "Wave64"),
    (0, b"wvpk", "WavPack"),
    (0, b"MAC \x96", "Monkey's Audio"),
    (0, b"#!AMR", "AMR"),
    (0, b"Creative Voice File", "VOC"),
    (8, b"sfbk", "SoundFont"),
    (0, b"tpm.", "MPTM"),
    (0, b"MO3", "MO3"),
    (0, b"MMD", "OctaMED"),
    (0, b"MTM\x10", "MultiTracker"),
    (0, b"OKTASONG", "Oktalyzer"),
    (0, b"DBM0", "DigiBooster"),
    (0, b"FamiTracker Module", "FamiTracker"),
    (0, b"PSID", "SID"),
    (0, b"RSID", "SID"),
    (0, b"NESM\x1a", "NSF"),
    (0, b"NSFE", "NSF"),
    (0, b"GBS\x01", "GBS"),
    (0, b"SNES-SPC700", "SPC"),
    (0, b"Vgm ", "VGM"),
    (0, b"FLhd", "FL Studio project"),
];

/// The start of the first packet of each unsupported Ogg codec, and its name.
const UNSUPPORTED_OGG_CODECS: &[(&[u8], &str)] =
    &[(b"OpusHead", "Opus"), (b"\x7fFLAC", "Ogg FLAC"), (b"fLaC", "Ogg FLAC"), (b"Speex", "Speex")];

/// Whether `bytes` are UTF-16 with a byte order mark, or have no control characters apart from whitespace.
pub(super) fn is_text(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
        || bytes.iter().take(4096).all(|byte| !byte.is_ascii_control() || byte.is_ascii_whitespace())
}

fn has_magic(bytes: &[u8], offset: usize, magic: &[u8]) -> bool {
    bytes.get(offset..).is_some_and(|rest| rest.starts_with(magic))
}

pub(super) fn find_signature(bytes: &[u8]) -> Option<Signature> {
    use Signature::{Supported, Unsupported};
    // Text can contain a signature by accident, in a comment or a word.
    if is_text(bytes) || FileFormat::detect(bytes).is_some() {
        return None;
    }
    let has = |offset, magic: &[u8]| has_magic(bytes, offset, magic);
    if has(8, b"WAVE") {
        Some(Supported(AudioFormat::Wav))
    } else if has(0, b"OggS") {
        let packet_offset = 27 + bytes.get(26).map_or(0, |&segment_count| usize::from(segment_count));
        let codec = UNSUPPORTED_OGG_CODECS.iter().find(|(magic, _)| has(packet_offset, magic));
        Some(codec.map_or(Supported(AudioFormat::Ogg), |(_, name)| Unsupported(name)))
    } else if has(0, b"MThd") || has(8, b"RMID") {
        Some(Supported(AudioFormat::Midi))
    } else if has(0, b"fLaC") {
        Some(Supported(AudioFormat::Flac))
    } else if has(0, b"IMPM") && matches!(bytes.get(0x28..0x2a), Some([0x89..=0xff, 0x08] | [_, 0x09..=0x0f])) {
        // OpenMPT marks its own extension of IT with a tracker version from 0x0889 to 0x0fff.
        Some(Unsupported("MPTM"))
    } else if has(0, b"IMPM") || has(0, b"Extended Module:") || has(44, b"SCRM") || has_mod_tag(bytes) {
        Some(Supported(AudioFormat::Module))
    } else if let Some((.., name)) = UNSUPPORTED_FORMATS.iter().find(|(offset, magic, _)| has(*offset, magic)) {
        Some(Unsupported(name))
    } else if is_untagged_mod(bytes) {
        Some(Supported(AudioFormat::Module))
    } else {
        find_stream_signature(bytes)
    }
}

/// Whether `bytes` have the tag of a MOD with 31 samples.
fn has_mod_tag(bytes: &[u8]) -> bool {
    matches!(
        bytes.get(1080..1084),
        Some(
            b"M.K."
                | b"M!K!"
                | b"FLT4"
                | b"FLT8"
                | b"CD81"
                | b"OKTA"
                | [b'1'..=b'9', b'C', b'H', b'N']
                | [b'0'..=b'9', b'0'..=b'9', b'C', b'H' | b'N']
        )
    )
}

/// Whether each header field of a MOD with 15 samples, which has no signature, is in range.
fn is_untagged_mod(bytes: &[u8]) -> bool {
    const HEADER_SIZE: usize = 600;
    const PATTERN_SIZE: usize = 1024;
    bytes.len() >= HEADER_SIZE + PATTERN_SIZE
        && bytes[20..470].chunks(30).all(|sample| sample[24] == 0 && sample[25] <= 64)
        && (1..=128).contains(&bytes[470])
        && bytes[472..HEADER_SIZE].iter().all(|&pattern_index| pattern_index < 64)
}

/// Identifies a format whose first frame can follow ID3v2 tags and padding.
fn find_stream_signature(bytes: &[u8]) -> Option<Signature> {
    let (tags, rest) = split_id3v2_tags(bytes);
    let padding_size = rest.iter().take(1 << 16).take_while(|&&byte| byte == 0).count();
    match rest[padding_size..] {
        [b'f', b'L', b'a', b'C', ..] => Some(Signature::Supported(AudioFormat::Flac)),
        // After the 11 sync bits come two bits of version and two of layer.
        [0xff, header @ 0xe0..=0xff, ..] => Some(match header >> 1 & 3 {
            0 => Signature::Unsupported("AAC"),
            1 => Signature::Supported(AudioFormat::Mp3),
            2 => Signature::Unsupported("MP2"),
            _ => Signature::Unsupported("MP1"),
        }),
        _ => (!tags.is_empty()).then_some(Signature::Supported(AudioFormat::Mp3)),
    }
}
