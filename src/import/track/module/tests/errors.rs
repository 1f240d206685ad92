//! Warnings, limits and corrupt files.

use oxcade_audio::decoder::module::ModuleFormat;
use oxcade_audio::decoder::open_decoder;

use super::files::{FORMATS, PATTERN_LENGTH, TestModule, write_at};
use super::{ROW, decode_range, import_bytes, import_module};

#[test]
fn parts_that_are_not_played_are_reported() {
    let hidden_song = TestModule::new(ModuleFormat::Xm, 2).with_effect(0, "B00", "").with_note(64, 60).to_bytes();
    let custom_macro = TestModule::new(ModuleFormat::It, 1).with_effect(0, "", "SF1").to_bytes();
    let mut adlib = TestModule::new(ModuleFormat::S3m, 1).to_bytes();
    write_at(&mut adlib, 256, &[2]);
    write_at(&mut adlib, 256 + 76, b"SCRI");
    let plugin = [TestModule::new(ModuleFormat::Xm, 1).to_bytes().as_slice(), b"FX00\0\0\0\0"].concat();
    let mut truncated = TestModule::new(ModuleFormat::Mod, 1).to_bytes();
    truncated.pop();
    for (bytes, expected) in [
        (hidden_song, "order 1 is never reached: only the song that starts at order 0 is played"),
        (custom_macro, "custom MIDI macros are not played"),
        (adlib, "AdLib instruments are not played"),
        (plugin, "effect and instrument plugins are not played"),
        (truncated, "the file is truncated, so some samples are incomplete"),
    ] {
        assert_eq!(import_bytes(&bytes).unwrap().warnings, [expected]);
    }
}

#[test]
fn song_past_a_limit_is_refused() {
    let slow = TestModule::new(ModuleFormat::It, 2).with_effect(0, "", "AFF").with_effect(0, "", "T20");
    assert_eq!(
        import_bytes(&slow.to_bytes()).unwrap_err().message,
        "the module is longer than the limit of 30 minutes"
    );

    let mut nested = TestModule::new(ModuleFormat::Mod, 1).with_effect(0, "F01", "").with_effect(0, "FFF", "");
    for channel in 0..3 {
        let row = PATTERN_LENGTH - 3 + channel;
        nested = (0..channel).fold(nested, |module, _| module.with_effect(row, "C00", "")).with_effect(row, "E6F", "");
    }
    let message = import_bytes(&nested.to_bytes()).unwrap_err().message;
    assert_eq!(message, "the module plays more than the limit of 100000 rows");
}

#[test]
fn impossible_size_is_named() {
    let mut bytes = TestModule::new(ModuleFormat::Xm, 1).to_bytes();
    write_at(&mut bytes, 68, &[0xff, 0xff]);
    let message = import_bytes(&bytes).unwrap_err().message;
    assert_eq!(message, "the XM file cannot be read: it declares 65535 channels, and the limit is 128");

    let mut bytes = TestModule::new(ModuleFormat::S3m, 1).to_bytes();
    write_at(&mut bytes, 256 + 16, &[0xff; 4]);
    let message = import_bytes(&bytes).unwrap_err().message;
    assert_eq!(message, "the S3M file cannot be read: its samples have 4294967295 values, and the limit is 67108864");
}

#[test]
fn truncated_or_corrupt_file_gives_an_error_or_a_track_that_decodes() {
    for format in FORMATS {
        let original = TestModule::new(format, 1).with_note(0, 60).with_effect(1, "D00", "C00").to_bytes();
        let truncated = (0..original.len()).step_by(41).map(|length| original[..length].to_vec());
        let nonzero_offsets = (0..original.len()).filter(|&offset| original[offset] != 0);
        let corrupt = nonzero_offsets.step_by(3).take(60).map(|offset| {
            let mut bytes = original.clone();
            bytes[offset] = [0, 0xfe][offset % 2];
            bytes
        });
        let (tracks, errors): (Vec<_>, Vec<_>) =
            truncated.chain(corrupt).map(|it| import_bytes(&it)).partition(Result::is_ok);
        assert!(!tracks.is_empty() && !errors.is_empty(), "{format:?}");
        for track in tracks {
            decode_range(&track.unwrap(), ROW / 8..ROW / 4);
        }
    }
}

#[test]
fn truncated_track_data_is_an_error() {
    let track = import_module(&TestModule::new(ModuleFormat::Mod, 1).with_note(0, 60));
    for length in [0, 20, track.data.len() - 1] {
        assert!(open_decoder(track.format, track.data[..length].to_vec().leak()).is_err());
    }
}
