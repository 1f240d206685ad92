//! Imports the files in `fixtures`, and damaged copies of them, and decodes the tracks.

use std::f64::consts::TAU;
use std::path::Path;

use oxcade_audio::StereoSample;
use oxcade_audio::decoder::{Decoder, PacketDecoder};
use oxcade_core::Rng;
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;
use symphonia::core::meta::{RawTag, Tag};

use super::tags::apply_tags;
use super::{read_flac, read_mp3, read_ogg};
use crate::track::TrackFile;
use crate::{AudioFormat, Result};

const OGG: &[u8] = include_bytes!("fixtures/sweep.ogg");
const MP3: &[u8] = include_bytes!("fixtures/sweep.mp3");
const FLAC: &[u8] = include_bytes!("fixtures/sweep.flac");
const PLAIN_MP3: &[u8] = include_bytes!("fixtures/plain.mp3");
const DUAL_MP3: &[u8] = include_bytes!("fixtures/dual.mp3");
const SURROUND_OGG: &[u8] = include_bytes!("fixtures/surround.ogg");
const SURROUND_FLAC: &[u8] = include_bytes!("fixtures/surround.flac");
const SWEEP_SAMPLE_COUNT: u32 = 16_640;

fn import(bytes: &[u8]) -> Result<TrackFile> {
    let path = Path::new("music");
    match AudioFormat::detect(path, bytes)? {
        AudioFormat::Ogg => read_ogg(path, bytes),
        AudioFormat::Flac => read_flac(path, bytes),
        _ => read_mp3(path, bytes),
    }
}

#[track_caller]
fn assert_refused(bytes: &[u8], expected_text: &str) {
    let message = import(bytes).map(|track| track.sample_count).unwrap_err().message;
    assert!(message.contains(expected_text), "{message:?} does not contain {expected_text:?}");
}

fn decode_all(track: &TrackFile) -> Vec<StereoSample> {
    let mut samples = vec![[0; 2]; track.sample_count as usize];
    PacketDecoder::new(track.format, &track.data).unwrap().read_samples(0, &mut samples).unwrap();
    samples
}

/// Returns the sample at `index` of the signal from which the `sweep` fixtures were encoded.
fn compute_sweep_sample(index: usize) -> [f64; 2] {
    let seconds = (index % 4160) as f64 / 32_000.0;
    [(200.0, 2000.0), (3000.0, 400.0)].map(|(first_hz, last_hz): (f64, f64)| {
        let mean_hz = first_hz + (last_hz - first_hz) * seconds / 0.2;
        if index % 4160 < 3200 { 16_384.0 * (TAU * mean_hz * seconds).sin() } else { 0.0 }
    })
}

fn find_offsets(bytes: &[u8], pattern: &[u8]) -> Vec<usize> {
    (0..bytes.len()).filter(|offset| bytes[*offset..].starts_with(pattern)).collect()
}

/// Returns `OGG` with `edit` applied to each page, and with new checksums.
fn edit_ogg_pages(edit: impl Fn(&mut [u8])) -> Vec<u8> {
    let mut bytes = OGG.to_vec();
    let mut offsets = find_offsets(OGG, b"OggS");
    offsets.push(OGG.len());
    for &[start, end] in offsets.array_windows() {
        let page = &mut bytes[start..end];
        edit(page);
        page[22..26].fill(0);
        let mut checksum = Crc32::new(0);
        checksum.process_buf_bytes(page);
        page[22..26].copy_from_slice(&checksum.crc().to_le_bytes());
    }
    bytes
}

/// Returns `OGG` with `shift` added to the position of each page of audio.
fn shift_ogg_positions(shift: i64) -> Vec<u8> {
    edit_ogg_pages(|page| {
        let position = i64::from_le_bytes(page[6..14].try_into().unwrap());
        if position > 0 {
            page[6..14].copy_from_slice(&(position + shift).to_le_bytes());
        }
    })
}

#[test]
fn decoded_samples_align_with_the_source_without_delay_or_padding() {
    // An offset of one sample gives an error of about 4,000.
    for (bytes, max_rms_error) in [(OGG, 200.0), (MP3, 200.0), (FLAC, 0.5)] {
        let track = import(bytes).unwrap();
        assert_eq!((track.sample_rate, track.sample_count), (32_000, SWEEP_SAMPLE_COUNT));
        let mut squared_error = 0.0;
        for (index, sample) in decode_all(&track).into_iter().enumerate() {
            for (value, expected) in sample.into_iter().zip(compute_sweep_sample(index)) {
                squared_error += (f64::from(value) - expected).powi(2);
            }
        }
        let rms_error = (squared_error / f64::from(2 * SWEEP_SAMPLE_COUNT)).sqrt();
        assert!(rms_error < max_rms_error, "{:?} has an RMS error of {rms_error}", track.format);
    }
}

#[test]
fn read_after_a_seek_equals_sequential_read() {
    let mut rng = Rng::new(1);
    for bytes in [OGG, MP3, FLAC, PLAIN_MP3, SURROUND_OGG] {
        let track = import(bytes).unwrap();
        let mut expected = decode_all(&track);
        expected.resize(expected.len() + 2000, [0; 2]);
        let mut decoder = PacketDecoder::new(track.format, &track.data).unwrap();
        for _ in 0..40 {
            let start = rng.below(track.sample_count as i32 + 500) as u32;
            let mut samples = vec![[1; 2]; rng.below(1500) as usize];
            decoder.read_samples(start, &mut samples).unwrap();
            assert!(expected[start as usize..].starts_with(&samples), "{:?} differs from {start}", track.format);
        }
        let mut samples = [[1; 2]; 4];
        decoder.read_samples(u32::MAX, &mut samples).unwrap();
        assert_eq!(samples, [[0; 2]; 4]);
    }
}

#[test]
fn mono_mp3_without_a_lame_header_keeps_every_frame() {
    let track = import(PLAIN_MP3).unwrap();
    // At 8 kbit/s and 24 kHz, a frame of 576 samples has 24 bytes.
    assert_eq!((track.sample_rate, track.sample_count as usize), (24_000, PLAIN_MP3.len() / 24 * 576));
    let samples = decode_all(&track);
    assert!(samples.iter().all(|[left, right]| left == right));
    assert!(samples.iter().any(|[left, _]| *left > 4000));
}

#[test]
fn joint_stereo_mp3_with_separate_channels_can_mix_block_types() {
    let mut bytes = DUAL_MP3.to_vec();
    for frame in bytes.chunks_mut(288) {
        frame[3] = frame[3] & 0x0f | 0x40;
    }
    assert!(decode_all(&import(&bytes).unwrap()) == decode_all(&import(DUAL_MP3).unwrap()));
}

#[test]
fn mp3_variants_that_the_decoder_lacks_are_named() {
    let mut bytes = PLAIN_MP3.to_vec();
    for frame in bytes.chunks_mut(24) {
        frame[3] = 0x50;
    }
    assert!(import(&bytes).unwrap().warnings.concat().contains("intensity stereo"));
    bytes[2] &= 0x0f;
    assert_refused(&bytes, "free-format");
}

#[test]
fn ogg_start_position_discards_only_samples_before_zero() {
    let expected = decode_all(&import(OGG).unwrap());
    assert!(decode_all(&import(&shift_ogg_positions(-100)).unwrap()) == expected[100..]);
    assert!(decode_all(&import(&shift_ogg_positions(50_000)).unwrap()) == expected);
}

#[test]
fn surround_channels_mix_to_their_sides() {
    // Front left, front right, center, low-frequency effects, rear left and rear right.
    let expected_gains = [[0.414, 0.0], [0.0, 0.414], [0.293, 0.293], [0.0, 0.0], [0.293, 0.0], [0.0, 0.293]];
    for bytes in [SURROUND_OGG, SURROUND_FLAC] {
        let samples = decode_all(&import(bytes).unwrap());
        assert_eq!(samples.len(), 2400);
        for (tone, expected) in samples.chunks(400).zip(expected_gains) {
            let gains = [0, 1]
                .map(|side| f64::from(tone[100..300].iter().map(|sample| sample[side]).max().unwrap()) / 16_384.0);
            assert!((0..2).all(|side| (gains[side] - expected[side]).abs() < 0.02), "{gains:?} is not {expected:?}");
        }
    }
}

#[test]
fn tags_give_the_loop_and_beats_and_are_not_stored() {
    for bytes in [OGG, MP3, FLAC] {
        let track = import(bytes).unwrap();
        assert_eq!(track.loop_range, Some(4160..12_480), "{:?}", track.format);
        assert_eq!(track.beats, [0, 4000, 8000, 12_000, 16_000]);
        assert_eq!(track.warnings, [""; 0]);
        assert!(!find_offsets(bytes, b"Untitled").is_empty());
        assert!(find_offsets(&track.data, b"Untitled").is_empty());
        assert!(track.data.len() < bytes.len());
    }
}

#[test]
fn loop_tags_accept_each_convention_and_report_invalid_values() {
    let untagged = TrackFile { sample_rate: 100, sample_count: 10_000, ..import(PLAIN_MP3).unwrap() };
    for (comments, expected_range, expected_warning) in [
        ("LOOPSTART=10", Some(10..10_000), None),
        ("LOOP=10", Some(10..10_000), None),
        ("LOOP=true", None, None),
        ("LoopEnd=20", Some(0..20), None),
        ("LOOPLENGTH=5;LOOPSTART= 10 ", Some(10..15), None),
        ("LOOP-START=1.5;loop_end=1:02.25", Some(150..6225), None),
        ("LOOP_START=00:01:00", Some(6000..10_000), None),
        ("LOOPSTART=10;LOOPLENGTH=0;LOOPEND=0;BPM=0", Some(10..10_000), None),
        ("LOOPSTART=10;LOOPLENGTH=9991", Some(10..10_000), None),
        ("LOOPSTART=10;LOOPLENGTH=18446744073709551615", Some(10..10_000), Some("the loop ends with the track")),
        ("LOOPSTART=20;LOOPEND=10", None, Some("from sample 20 to 10")),
        ("LOOPSTART=10000", None, Some("the loop is ignored")),
        ("LOOPSTART=-1.5", None, Some(r#""LOOPSTART" has the invalid value "-1.5""#)),
        ("BPM=1e9", None, Some(r#""BPM" has the invalid value"#)),
    ] {
        let fields = comments.split(';').map(|comment| comment.split_once('=').unwrap());
        let tags: Vec<_> = fields.map(|(name, value)| Tag::new(RawTag::new(name, value))).collect();
        let mut track = untagged.clone();
        apply_tags(&mut track, &tags);
        assert_eq!(track.loop_range, expected_range, "{comments}");
        assert!(track.beats.is_empty(), "{comments}");
        assert_eq!(track.warnings.len(), expected_warning.iter().len(), "{comments}");
        assert!(track.warnings.concat().contains(expected_warning.unwrap_or("")), "{:?}", track.warnings);
    }
}

#[test]
fn unrelated_metadata_does_not_change_the_track() {
    let id3v1_tag = [b"TAG".as_slice(), &[b' '; 125]].concat();
    let id3v2_tag = [b"ID3\x03\0\0\0\0\0\x10".as_slice(), &[0; 16]].concat();
    // Cover art can contain bytes that look like frames.
    let ape_tag = [b"APETAGEX", PLAIN_MP3].concat();
    let invalid_picture_block = b"\x06\0\0\x04\xff\xff\xff\xff";
    let (flac_header, flac_rest) = FLAC.split_at(42);
    for (original, parts) in [
        (OGG, [OGG, &id3v1_tag, &[]]),
        (MP3, [&id3v2_tag, MP3, &[]]),
        (PLAIN_MP3, [PLAIN_MP3, &ape_tag, &id3v1_tag]),
        (FLAC, [&id3v2_tag, FLAC, &id3v1_tag]),
        (FLAC, [flac_header, invalid_picture_block, flac_rest]),
    ] {
        assert!(import(&parts.concat()).unwrap() == import(original).unwrap());
    }
}

#[test]
fn mp3_with_no_header_can_end_inside_a_frame() {
    let track = import(&PLAIN_MP3[..PLAIN_MP3.len() - 9]).unwrap();
    assert_eq!(track.sample_count + 576, import(PLAIN_MP3).unwrap().sample_count);
    assert!(track.warnings[0].contains("last frame is incomplete"), "{:?}", track.warnings);
}

#[test]
fn truncated_files_are_refused() {
    for bytes in [OGG, MP3, FLAC] {
        // The last 128 bytes of `MP3` are a tag.
        for length in [50, bytes.len() * 3 / 4 + 1, bytes.len() - 129] {
            assert_refused(&bytes[..length], "truncated");
        }
    }
    assert_refused(&OGG[..*find_offsets(OGG, b"OggS").last().unwrap()], "truncated");
}

#[test]
fn files_with_missing_or_damaged_data_are_refused() {
    for bytes in [OGG, MP3, FLAC] {
        let offset = bytes.len() / 2;
        assert_refused(&[&bytes[..offset], &bytes[offset + 7..]].concat(), "corrupt");
    }
    for (bytes, expected_text) in [(OGG, "wrong checksum"), (FLAC, "damaged")] {
        let mut bytes = bytes.to_vec();
        let offset = bytes.len() / 2;
        bytes[offset] ^= 1;
        assert_refused(&bytes, expected_text);
    }
    let page_offsets = find_offsets(OGG, b"OggS");
    assert_refused(&[&OGG[..page_offsets[2]], &OGG[page_offsets[3]..]].concat(), "a page is missing");
}

#[test]
fn chained_and_changing_streams_are_refused() {
    assert_refused(&[OGG, SURROUND_OGG].concat(), "chained");
    assert_refused(&[MP3, MP3].concat(), "second stream");
    assert_refused(&[FLAC, FLAC].concat(), "second stream");
    let mut stereo_mp3 = PLAIN_MP3.to_vec();
    stereo_mp3[3] &= 0x3f;
    assert_refused(&[PLAIN_MP3, &stereo_mp3].concat(), "number of channels changes");
}

#[test]
fn files_past_the_limits_are_refused() {
    let set_ogg_rate = |sample_rate: u32| {
        edit_ogg_pages(|page| {
            if page[28..].starts_with(b"\x01vorbis") {
                page[40..44].copy_from_slice(&sample_rate.to_le_bytes());
            }
        })
    };
    assert_refused(&set_ogg_rate(999), "999 Hz");
    assert_refused(&set_ogg_rate(384_001), "384001 Hz");
    let mut long_flac = FLAC.to_vec();
    long_flac[22..26].copy_from_slice(&(3600 * 32_000 + 1u32).to_be_bytes());
    assert_refused(&long_flac, "longer than one hour");
}

#[test]
fn randomly_damaged_file_is_refused_or_plays() {
    let mut rng = Rng::new(2);
    let mut played_count = 0;
    for original in [OGG, MP3, FLAC, PLAIN_MP3] {
        for _ in 0..25 {
            let mut bytes = original.to_vec();
            for _ in 0..3 {
                bytes[rng.below(original.len() as i32) as usize] = rng.bits() as u8;
            }
            if let Ok(track) = import(&bytes) {
                decode_all(&track);
                played_count += 1;
            }
        }
    }
    // MP3 has no checksum of its audio.
    assert!(played_count > 0);
}

#[test]
fn truncated_track_data_is_an_error() {
    let track = import(OGG).unwrap();
    for length in [0, 100, track.data.len() - 1] {
        assert!(PacketDecoder::new(track.format, &track.data[..length]).is_err());
    }
}
