//! Tracks in WAV files, `.sound` goldens and the inspector's markers.

use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::sync::Mutex;

use clap::Parser;
use oxcade_console::script::ScriptPlayer;
use oxcade_core::Problem;
use oxcade_core::runtime_api::Cartridge;
use oxcade_runtime::script::{ScriptHeader, ScriptQuery};
use serde_json::{Value, json};

use super::playback::record_frames;
use super::{MUSIC_VALUES, TrackCart};
use crate::Harness;
use crate::commands::Command;
use crate::wav::WavWriter;

const CARTS: &[Cartridge] = &[Cartridge::of::<TrackCart>()];
const SAMPLES_PER_TICK: usize = 800;

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

/// Runs `dump` on `script`, and returns the bytes of the WAV.
fn dump_wav(script: &str) -> Result<Vec<u8>, Problem> {
    // A process can run only one `dump` at a time.
    static DUMP_LOCK: Mutex<()> = Mutex::new(());
    let _guard = DUMP_LOCK.lock().unwrap();
    let directory = tempfile::tempdir().unwrap();
    let [script_path, wav_path] = ["run.txt", "run.wav"].map(|name| directory.path().join(name));
    fs::write(&script_path, script).unwrap();
    let arguments = ["cart", "dump", "--script", script_path.to_str().unwrap(), "--out", wav_path.to_str().unwrap()];
    Arguments::parse_from(arguments).command.run(CARTS, || clap::Command::new("cart"))?;
    Ok(fs::read(wav_path).unwrap())
}

/// Returns the channel count and the interleaved values of the WAV in `bytes`.
fn decode_wav(bytes: &[u8]) -> (u16, Vec<i16>) {
    let reader = hound::WavReader::new(bytes).unwrap();
    (reader.spec().channels, reader.into_samples().map(Result::unwrap).collect())
}

/// Blesses `script` in `directory`, and returns the lines of its `.sound` file without the header.
fn bless_sound(directory: &Path, script: &str) -> Vec<String> {
    fs::write(directory.join("run.txt"), script).unwrap();
    Harness::new(CARTS).with_sound().with_blessing(true).check_file(&directory.join("run.txt")).unwrap();
    fs::read_to_string(directory.join("run.sound")).unwrap().lines().skip(1).map(String::from).collect()
}

#[test]
fn dump_without_a_track_is_the_mono_file() {
    let script = "tap b\nwait 30";
    let mut expected = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut expected).unwrap();
    for frame in record_frames(script) {
        writer.write_tick(&frame.chip).unwrap();
    }
    writer.finish().unwrap();
    assert_eq!(decode_wav(expected.get_ref()).0, 1);
    assert!(dump_wav(script).unwrap() == expected.into_inner());
}

#[test]
fn dump_with_a_later_track_is_stereo_from_the_start() {
    let (_, mono) = decode_wav(&dump_wav("tap b\nwait 60").unwrap());
    let script = "tap b\nwait 60\ntap a\nwait 10";
    let (channel_count, values) = decode_wav(&dump_wav(script).unwrap());
    let samples = values.as_chunks::<2>().0;
    assert_eq!((channel_count, samples.len()), (2, record_frames(script).len() * SAMPLES_PER_TICK));
    assert!(mono.iter().any(|&value| value != 0));
    assert!(samples.iter().zip(&mono).all(|(&sample, &value)| sample == [value; 2]));
    for (value, file_value) in samples[mono.len() + 100].into_iter().zip(MUSIC_VALUES) {
        let gain = f32::from(value) / f32::from(file_value);
        assert!((0.75..=1.0).contains(&gain), "{gain}");
    }
}

#[test]
fn dump_fails_if_a_track_cannot_be_decoded() {
    assert!(dump_wav("tap down\nwait 5").is_err());
}

#[test]
fn sound_golden_names_each_track_with_its_offset_and_parameters() {
    let directory = tempfile::tempdir().unwrap();
    let lines = bless_sound(directory.path(), "wait 60\ntap a\nwait 70\ntap left\nwait 60");
    let list_tracks = |line: &String| {
        let columns: Vec<&str> = line.split(" | ").collect();
        columns[5..columns.len() - 1].join(" | ")
    };
    assert_eq!(
        lines.iter().map(list_tracks).collect::<Vec<_>>(),
        [
            r#"music "theme.wav" #000000a1 at 0"#,
            r#"music "theme.wav" #000000a1 at 60 | effect "boom.wav" #000000b2 at 0 from tick 131 volume 50 pan -40 pitch 150"#,
            r#"music "theme.wav" #000000a1 at 30"#,
        ]
    );
}

#[test]
fn sound_golden_detects_a_change_on_one_tick_and_writes_a_stereo_wav() {
    let directory = tempfile::tempdir().unwrap();
    bless_sound(directory.path(), "tap a\nwait 20\ntap up\nwait 20");
    let script_path = directory.path().join("run.txt");
    let harness = Harness::new(CARTS).with_blessing(false);
    assert_eq!(harness.check_file(&script_path), Ok(()));

    fs::write(&script_path, "tap a\nwait 21\ntap up\nwait 19").unwrap();
    fs::remove_file(script_path.with_extension("state")).unwrap();
    let message = harness.check_file(&script_path).unwrap_err().message;
    assert!(message.starts_with("the second from tick 0 has different audio"), "{message}");
    assert_eq!(decode_wav(&fs::read(directory.path().join("run.new.wav")).unwrap()).0, 2);
}

#[test]
fn markers_include_each_start_of_a_track_effect() {
    let mut player = ScriptPlayer::new(CARTS, ScriptHeader::default());
    player.play("tap a\ntap right\nwait 1\ntap right\nwait 20", &mut |_, _| Ok(())).unwrap();
    let answer: Value =
        serde_json::from_str(&crate::queries::answer_query(&mut player, &ScriptQuery::Marks).unwrap()).unwrap();
    assert_eq!(answer["sounds"], json!([[2, "the effect boom.wav"], [4, "the effect boom.wav"]]));
}
