//! Builds WAV files in each layout, and reads them as `PcmAudio` and as tracks.

use std::path::Path;

use super::PcmAudio;

const INTEGER: u16 = 1;
const FLOAT: u16 = 3;
const VALUES: [i16; 6] = [0, 1, -1, 12_345, i16::MAX, i16::MIN];

fn build_chunk(id: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [id, &(body.len() as u32).to_le_bytes()[..], body, &[0][..body.len() % 2]].concat()
}

fn build_wav(chunks: &[&[u8]]) -> Vec<u8> {
    build_chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

/// Returns a `fmt` chunk at 8,000 Hz, with `extension` after its 16 basic bytes.
fn build_format(format_tag: u16, channel_count: u16, value_size: u16, extension: &[u8]) -> Vec<u8> {
    let block_size = channel_count * value_size;
    let fields = [
        &[format_tag, channel_count].map(u16::to_le_bytes).concat(),
        &[8000, 8000 * u32::from(block_size)].map(u32::to_le_bytes).concat(),
        &[block_size, value_size * 8].map(u16::to_le_bytes).concat(),
        extension,
    ];
    build_chunk(b"fmt ", &fields.concat())
}

fn build_extensible_format(format_tag: u8, channel_count: u16, value_size: u16, bit_count: u8, mask: u8) -> Vec<u8> {
    let guid_suffix = b"\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
    let extension = [&[22, 0, bit_count, 0, mask, 0, 0, 0, format_tag][..], guid_suffix].concat();
    build_format(0xfffe, channel_count, value_size, &extension)
}

/// Returns a `data` chunk with each of `VALUES` as `encode` gives it.
fn build_data<const N: usize>(encode: impl Fn(i16) -> [u8; N]) -> Vec<u8> {
    build_chunk(b"data", &VALUES.map(encode).concat())
}

fn to_values(pcm: &[u8]) -> Vec<i16> {
    pcm.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect()
}

/// Asserts that the mono file in `bytes` has the `expected` values, as `PcmAudio` and as a track.
#[track_caller]
fn assert_values(bytes: &[u8], expected: &[i16]) {
    let audio = PcmAudio::decode(Path::new("a.wav"), bytes).unwrap();
    assert_eq!((audio.sample_rate, to_values(&audio.pcm).as_slice()), (8000, expected));
    #[cfg(feature = "audio")]
    assert_eq!(to_values(&track::import(bytes).data), expected);
}

#[track_caller]
fn assert_refused(bytes: &[u8], expected_text: &str) {
    let message = PcmAudio::decode(Path::new("a.wav"), bytes).unwrap_err().message;
    assert!(message.contains(expected_text), "{message:?} does not contain {expected_text:?}");
}

#[test]
fn each_linear_encoding_gives_the_same_values_with_each_header_size() {
    let encodings = [
        (INTEGER, 2, build_data(i16::to_le_bytes)),
        (INTEGER, 3, build_data(|value| [0, value as u8, (value >> 8) as u8])),
        (INTEGER, 4, build_data(|value| (i32::from(value) << 16).to_le_bytes())),
        (FLOAT, 4, build_data(|value| (f32::from(value) / 32768.0).to_le_bytes())),
        (FLOAT, 8, build_data(|value| (f64::from(value) / 32768.0).to_le_bytes())),
    ];
    for (format_tag, value_size, data) in encodings {
        for extension_size in [0, 2, 24] {
            let format = build_format(format_tag, 1, value_size, &vec![0; extension_size]);
            assert_values(&build_wav(&[&format, &data]), &VALUES);
        }
        let format = build_extensible_format(format_tag as u8, 1, value_size, value_size as u8 * 8, 4);
        assert_values(&build_wav(&[&format, &data]), &VALUES);
    }
}

#[test]
fn eight_bit_encodings_expand_to_16_bits() {
    let data = build_chunk(b"data", &[0x00, 0x55, 0x80, 0xaa, 0xff]);
    for (format_tag, expected) in [
        (INTEGER, [-32_768, -11_008, 0, 10_752, 32_512]),
        (6, [-5504, -8, 5504, 32_256, 848]),
        (7, [-32_124, -716, 32_124, 5372, 0]),
    ] {
        assert_values(&build_wav(&[&build_format(format_tag, 1, 1, &[]), &data]), &expected);
    }
}

#[test]
fn values_of_24_bits_in_32_are_read_in_either_alignment() {
    let extensible_format = build_extensible_format(1, 1, 4, 24, 4);
    let high_data = build_data(|value| (i32::from(value) << 16).to_le_bytes());
    assert_values(&build_wav(&[&extensible_format, &high_data]), &VALUES);
    let quiet_data = build_chunk(b"data", &[-3i32 << 16, 3 << 16].map(i32::to_le_bytes).concat());
    assert_values(&build_wav(&[&extensible_format, &quiet_data]), &[-3, 3]);

    let zero_extended_data = build_data(|value| [0, value as u8, (value >> 8) as u8, 0]);
    assert_values(&build_wav(&[&extensible_format, &zero_extended_data]), &VALUES);
    let mut plain_format = build_format(INTEGER, 1, 4, &[]);
    plain_format[22] = 24;
    let sign_extended_data = build_data(|value| (i32::from(value) << 8).to_le_bytes());
    assert_values(&build_wav(&[&plain_format, &sign_extended_data]), &VALUES);
}

#[test]
fn odd_sized_chunk_is_skipped_with_or_without_its_padding() {
    let format = build_format(INTEGER, 1, 2, &[]);
    let data = build_data(i16::to_le_bytes);
    for padding in [&b"\0"[..], b" ", b""] {
        assert_values(&build_wav(&[&format, b"LIST\x03\0\0\0abc", padding, &data]), &VALUES);
    }
}

#[test]
fn streamed_length_reads_to_the_end_of_the_file() {
    let format = build_format(INTEGER, 1, 2, &[]);
    for size in [0, 0x7fff_f000, u32::MAX] {
        let mut data = build_data(i16::to_le_bytes);
        data[4..8].copy_from_slice(&size.to_le_bytes());
        assert_values(&build_wav(&[&format, &data]), &VALUES);
    }
}

#[test]
fn rf64_length_is_read_from_its_own_chunk() {
    let sizes = build_chunk(b"ds64", &[0, 12, 6].map(u64::to_le_bytes).concat());
    let mut data = build_data(i16::to_le_bytes);
    data[4..8].fill(0xff);
    let mut bytes = build_wav(&[&sizes, &build_format(INTEGER, 1, 2, &[]), &data, &build_chunk(b"LIST", b"INFO")]);
    bytes[..4].copy_from_slice(b"RF64");
    assert_values(&bytes, &VALUES);
}

#[test]
fn unsupported_and_invalid_files_are_refused_by_name() {
    let data = build_data(i16::to_le_bytes);
    for (format_tag, channel_count, value_size, expected_text) in [
        (2, 1, 256, "Microsoft ADPCM is not supported"),
        (0x11, 1, 256, "IMA ADPCM is not supported"),
        (0x55, 1, 1, "MP3 is not supported"),
        (0x674f, 1, 1, "Vorbis inside WAV is not supported"),
        (0x1234, 1, 2, "format 0x1234 is not supported"),
        (FLOAT, 1, 2, "16-bit float is not supported"),
        (INTEGER, 0, 2, "fmt chunk is missing or invalid"),
        (INTEGER, 7, 2, "it has 0 samples"),
    ] {
        assert_refused(&build_wav(&[&build_format(format_tag, channel_count, value_size, &[]), &data]), expected_text);
    }
    assert_refused(b"RIFX\0\0\0\x04WAVE", "RIFX is not supported");
}

#[test]
fn file_truncated_at_any_byte_is_refused() {
    let bytes = build_wav(&[&build_extensible_format(1, 1, 2, 16, 4), &build_data(i16::to_le_bytes)]);
    for length in 0..bytes.len() {
        assert_refused(&bytes[..length], "it is not a readable WAV");
    }
    assert_refused(&bytes[..bytes.len() - 2], "truncated, after 10 of its 12 bytes");
}

#[cfg(feature = "audio")]
mod track {
    use oxcade_core::runtime_api::TrackFormat;

    use super::*;
    use crate::track::TrackFile;
    use crate::track::recording::wav::read_wav;

    pub(super) fn import(bytes: &[u8]) -> TrackFile {
        read_wav(Path::new("a.wav"), bytes).unwrap()
    }

    #[test]
    fn stereo_file_keeps_both_channels() {
        let data = build_data(|value| (f32::from(value) / 32768.0).to_le_bytes());
        let track = import(&build_wav(&[&build_format(FLOAT, 2, 4, &[]), &data]));
        assert_eq!((track.format, track.sample_count), (TrackFormat::StereoPcm, 3));
        assert_eq!(to_values(&track.data), VALUES);
    }

    #[test]
    fn speaker_mask_selects_the_downmix() {
        let data = build_chunk(b"data", &[1000, 2000, 4000].map(i16::to_le_bytes).concat());
        // The third channel is the center, and then the low-frequency effects.
        for (mask, expected) in [(0b111, [2243, 2828]), (0b1011, [1000, 2000])] {
            let track = import(&build_wav(&[&build_extensible_format(1, 3, 2, 16, mask), &data]));
            assert_eq!(to_values(&track.data), expected);
        }
    }

    #[test]
    fn sampler_loop_includes_its_last_sample() {
        for (loop_count, direction, last_index, expected_range, warning_count) in [
            (1, 0, 4, Some(2..5), 0),
            (1, 0, 6, Some(2..6), 0),
            (1, 0, u32::MAX, Some(2..6), 1),
            (1, 1, 4, Some(2..5), 1),
            (1, 0, 0, None, 1),
            (0, 0, 4, None, 0),
        ] {
            let fields = [0, 0, 0, 60, 0, 0, 0, loop_count, 0, 0, direction, 2, last_index, 0, 0];
            let sampler = build_chunk(b"smpl", &fields.map(u32::to_le_bytes).concat());
            let track =
                import(&build_wav(&[&build_format(INTEGER, 1, 2, &[]), &build_data(i16::to_le_bytes), &sampler]));
            assert_eq!((track.loop_range, track.warnings.len()), (expected_range, warning_count));
        }
    }
}
