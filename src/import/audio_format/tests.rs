use std::path::Path;

use super::AudioFormat;

/// Returns 2,000 bytes, which are zero apart from each of `parts` at its offset.
fn build_file(parts: &[(usize, &[u8])]) -> Vec<u8> {
    let mut bytes = vec![0; 2000];
    for (offset, part) in parts {
        bytes[*offset..][..part.len()].copy_from_slice(part);
    }
    bytes
}

/// Detects the format of `bytes`, under a name whose extension must have no effect.
fn detect_format(bytes: &[u8]) -> Result<AudioFormat, String> {
    AudioFormat::detect(Path::new("a.WAV"), bytes).map_err(|error| error.to_string())
}

/// The header of an ID3v2 tag that ends at offset 140.
const ID3_TAG: (usize, &[u8]) = (0, b"ID3\x04\0\0\0\0\x01\x02");

#[test]
fn supported_format_is_detected_from_contents() {
    for (parts, expected_format) in [
        (&[(0, &b"RIFF\0\0\0\0WAVE"[..])][..], AudioFormat::Wav),
        (&[(0, b"RF64\0\0\0\0WAVE")], AudioFormat::Wav),
        (&[(0, b"OggS"), (26, b"\x01\x1e\x01vorbis")], AudioFormat::Ogg),
        (&[(0, b"\xff\xfb\x90")], AudioFormat::Mp3),
        (&[(417, b"\xff\xf3\x90")], AudioFormat::Mp3),
        (&[ID3_TAG, (140, b"\xff\xfb\x90")], AudioFormat::Mp3),
        (&[(0, b"fLaC")], AudioFormat::Flac),
        (&[ID3_TAG, (140, b"fLaC")], AudioFormat::Flac),
        (&[(0, b"Extended Module: ")], AudioFormat::Module),
        (&[(0, b"IMPM"), (0x28, b"\x14\x02")], AudioFormat::Module),
        (&[(0, b"IMPM"), (0x28, b"\x31\x51")], AudioFormat::Module),
        (&[(44, b"SCRM")], AudioFormat::Module),
        (&[(0, b"MMD is a title"), (1080, b"M.K.")], AudioFormat::Module),
        (&[(1080, b"12CH")], AudioFormat::Module),
        (&[(0, b"15 samples"), (45, &[64]), (470, &[2, 120, 0, 1])], AudioFormat::Module),
        (&[(0, b"MThd")], AudioFormat::Midi),
        (&[(0, b"RIFF\0\0\0\0RMID")], AudioFormat::Midi),
    ] {
        assert_eq!(detect_format(&build_file(parts)), Ok(expected_format), "{parts:?}");
    }
}

#[test]
fn text_is_note_text_even_with_a_signature_in_a_comment() {
    for text in [&b"c4 e4\r\n"[..], b"\xef\xbb\xbfc4", b"\xff\xfec\x004\0", b"; a sine WAVE\nc4", b";       WAVE\nc4"] {
        assert_eq!(detect_format(text), Ok(AudioFormat::Notes), "{text:?}");
        assert!(!AudioFormat::has_signature(text));
    }
}

#[test]
fn unsupported_format_is_named() {
    for (parts, name) in [
        (&[(0, &b"OggS"[..]), (26, b"\x01\x13OpusHead")][..], "Opus"),
        (&[(0, b"OggS"), (26, b"\x01\x33\x7fFLAC")], "Ogg FLAC"),
        (&[(4, b"ftypM4A ")], "AAC in MP4 or M4A"),
        (&[(0, b"\xff\xf1\x50")], "AAC"),
        (&[ID3_TAG, (140, b"\xff\xf1\x50")], "AAC"),
        (&[(0, b"\xff\xfd\x90")], "MP2"),
        (&[(0, b"FORM\0\0\0\0AIFF")], "AIFF"),
        (&[(0, b"\x30\x26\xb2\x75\x8e\x66\xcf\x11")], "WMA"),
        (&[(0, b"IMPM"), (0x28, b"\x91\x08")], "MPTM"),
        (&[(0, b"PSID")], "SID"),
        (&[(0, b"NESM\x1a")], "NSF"),
        (&[(0, b"Vgm ")], "VGM"),
    ] {
        let error = detect_format(&build_file(parts)).unwrap_err();
        assert!(error.starts_with(&format!("a.WAV: the {name} format is not supported\n  export it as")), "{error}");
    }
}

#[test]
fn file_that_is_not_audio_is_described() {
    for (bytes, expected_text) in [
        (&b""[..], "the file is empty"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a", "run: git lfs pull"),
        (b"\n<!DOCTYPE html>", "HTML"),
        (b"PK\x03\x04\0", "ZIP"),
        (b"\x89PNG\r\n\x1a\n", "an image"),
        (&[0; 2000], "not in a known audio format"),
    ] {
        let error = detect_format(bytes).unwrap_err();
        assert!(error.contains(expected_text), "{error}");
    }
}

#[test]
fn feature_error_gives_the_cargo_command() {
    use AudioFormat::{Flac, Midi, Module, Mp3, Notes, Ogg, Wav};
    let features = ["audio", "audio", "ogg", "mp3", "flac", "tracker", "midi"];
    for (format, feature) in [Wav, Notes, Ogg, Mp3, Flac, Module, Midi].into_iter().zip(features) {
        let hint = format.create_feature_error(Path::new("a")).hint;
        assert_eq!(hint, Some(format!("run: cargo add oxcade --features {feature}")));
    }
}
