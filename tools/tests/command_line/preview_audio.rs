//! Tests of the `preview` command with audio files.

use std::fs;

use super::TestDirectory;

const OGG: &[u8] = include_bytes!("../../../src/import/track/recording/compressed/fixtures/sweep.ogg");
/// A MIDI file at 120 BPM with two tracks, each of which has one note of one beat.
const MIDI: &[u8] = include_bytes!("../../../tests/art/duet.mid");

fn create_directory(name: &str, bytes: &[u8]) -> TestDirectory {
    let directory = TestDirectory::with_files(&[]);
    fs::write(directory.0.path().join(name), bytes).unwrap();
    directory
}

/// Runs the tools with `args`, and returns stderr, and the channel count, sample rate and values of the WAV.
fn preview_audio(directory: &TestDirectory, args: &str) -> (String, (u16, u32), Vec<i16>) {
    let output = directory.run_tools(args);
    let report = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{args}: {report}");
    let path = directory.0.path().join(String::from_utf8(output.stdout).unwrap().trim());
    let mut wav = hound::WavReader::open(path).unwrap();
    (report, (wav.spec().channels, wav.spec().sample_rate), wav.samples().map(Result::unwrap).collect())
}

#[test]
fn ogg_is_detected_from_contents_and_reports_its_loop_and_beats() {
    let (report, layout, values) = preview_audio(&create_directory("song.PNG", OGG), "preview song.PNG");
    for expected_text in [
        "format  Ogg Vorbis",
        "length  0.520 s, 32 ticks, 16640 samples",
        "rate    32000 Hz",
        "loop    0.130 s to 0.390 s, samples 4160 to 12480",
        "beats   5, from 0.000 s, at an average of 480.00 BPM",
    ] {
        assert!(report.contains(expected_text), "{report}");
    }
    assert_eq!((layout, values.len()), ((2, 32_000), 2 * 16_640));
}

#[test]
fn wav_keeps_its_samples_as_a_track_and_is_mono_as_a_sound() {
    let bytes = include_bytes!("../../../examples/fireflies/audio/bark.wav");
    let source = hound::WavReader::new(&bytes[..]).unwrap();
    let expected_values: Vec<i16> = source.into_samples().flat_map(|value| [value.unwrap(); 2]).collect();
    let directory = create_directory("bark.wav", bytes);
    let (_, layout, values) = preview_audio(&directory, "preview bark.wav");
    assert!(layout == (2, 22_050) && values == expected_values);
    let (_, layout, values) = preview_audio(&directory, "preview bark.wav --as sound");
    assert_eq!((layout, values.len()), ((1, 48_000), 10 * 800));
}

#[test]
fn loops_option_repeats_the_loop_after_the_intro() {
    let directory = create_directory("a.ogg", OGG);
    let (_, _, once) = preview_audio(&directory, "preview a.ogg");
    let (_, _, twice) = preview_audio(&directory, "preview a.ogg --loops 2");
    assert!(twice == [&once[..2 * 12_480], &once[2 * 4160..2 * 12_480]].concat());
    directory.assert_failure("preview a.ogg --loops 65535", 1, "fewer --loops");
}

#[test]
fn module_is_rendered_with_its_beats() {
    let directory = create_directory("mod.tone", include_bytes!("../../../tests/art/tone.mod"));
    let (report, (channel_count, _), values) = preview_audio(&directory, "preview mod.tone");
    assert!(report.contains("format  tracker module") && report.contains("125.00 BPM"), "{report}");
    assert!(channel_count == 2 && values.iter().any(|&value| value > 1000));
}

#[test]
fn midi_written_as_note_text_renders_identically() {
    let directory = create_directory("duet.mid", MIDI);
    directory.assert_success("preview duet.mid --tracks Bass --out bass.notes");
    let (_, _, bass) = preview_audio(&directory, "preview duet.mid --tracks 2");
    assert!(preview_audio(&directory, "preview bass.notes --as track").2 == bass);
    assert!(preview_audio(&directory, "preview duet.mid").2 != bass);
    directory.assert_failure("preview bass.notes --out copy.notes", 1, "only a MIDI file");
    directory.assert_failure("preview bass.notes --tracks 1", 1, "--tracks requires a MIDI file");
}

#[test]
fn unsupported_audio_is_named() {
    for (name, bytes, expected_text) in [
        ("song", &b"\0\0\0\x20ftypM4A "[..], "song: the AAC in MP4 or M4A format is not supported"),
        ("song.OGG", b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        ("song.xm", b"", "the file is empty"),
    ] {
        create_directory(name, bytes).assert_failure(&format!("preview {name}"), 1, expected_text);
    }
}
