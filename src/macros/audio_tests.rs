//! Tests of the errors, warnings and generated code for audio. `tests/all/assets.rs` tests the values.

use crate::tests::ArtFixture;

const OGG: &[u8] = include_bytes!("../import/track/recording/compressed/fixtures/sweep.ogg");
/// Note text with a loop, which a `Sound` ignores with a warning.
const LOOPED_NOTES: &str = "; @loop 6\nc4 e4";

#[test]
fn invalid_track_option_reports_the_fix() {
    let art = ArtFixture::new();
    for (options, expected_text) in [
        (".loop_start(10)", "an offset with a unit, such as 1.5s, 1500ms or 66150samples"),
        (".loop_start(-1s)", "an offset with a unit"),
        (".loop_start(1.5samples)", "an offset with a unit"),
        (".loop_end(301samples)", "it has 300 samples at 8000 Hz"),
        (".loop_end(1e30s)", "after the end of the track"),
        (".loop_start(10ms).loop_end(80samples)", "`.loop_start` must be before `.loop_end`"),
        (".bpm(0)", "a tempo from 1 to 1000"),
        (".first_beat(1ms)", "add a tempo, as in `.bpm(120)`"),
        (".tracks(1)", "`.tracks` requires a MIDI file"),
        (".volume(50)", "it accepts `.loop_start(offset)`"),
    ] {
        let item = format!(r#"static T: Track = import("stereo.wav"){options};"#);
        art.assert_compile_error(&item, &[expected_text]);
    }
    art.assert_compile_error(r#"const T: Track = import("stereo.wav");"#, &["declare a Track as a `static`"]);
}

#[test]
fn compressed_audio_must_be_a_track_whatever_its_extension() {
    let art = ArtFixture::new().with_file("song.wav", OGG);
    for type_name in ["Sound", "Sample"] {
        art.assert_compile_error(
            &format!(r#"static S: {type_name} = import("song.wav");"#),
            &["song.wav: this Ogg Vorbis file cannot be a", "declare it as a `Track`", "ctx.play_music"],
        );
    }
    assert!(art.expand(r#"static T: Track = import("song.wav");"#).contains("TrackFormat :: Vorbis"));
}

#[test]
fn warning_is_repeated_by_a_cached_expansion() {
    let item = r#"static S: Sound = import("a.notes");"#;
    let art = ArtFixture::new().with_file("a.notes", LOOPED_NOTES).with_cache();
    art.expand(item);
    std::fs::write(&art.find_cache_files("value-0")[0], "FROM_CACHE").unwrap();
    let code = art.expand(item);
    assert!(code.contains("FROM_CACHE") && code.contains("deprecated (note = \"a.notes: a Sound ignores"), "{code}");
}

#[test]
fn wasm_section_is_named_after_a_stable_id() {
    let code = ArtFixture::new().with_file("a.notes", "c4").expand(r#"static T: Track = import("a.notes");"#);
    assert!(code.contains("link_section = \"oxcade.track.daf56ab200e843db\""), "{code}");
    assert!(code.contains(&format!("id : {}u64", 0xdaf56ab200e843db_u64)), "{code}");
}
