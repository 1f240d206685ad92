//! Audio goldens. A `.sound` file has one line per non-silent second, with its chip channels and its tracks.

use std::path::Path;

use oxcade_console::script::ScriptEvent;
use oxcade_core::runtime_api::{AudioFrame, CHANNELS, Synth, Voice, Wave};
use oxcade_core::{Problem, TICKS_PER_SECOND, libm};
use xxhash_rust::xxh3::xxh3_64;

use super::config::{BLESS, HarnessConfig};
use super::track_summary::summarize_tracks;
use crate::disk::{self, AtomicFile};
use crate::wav::RunWavWriter;

const FRAMES_PER_SECOND: usize = TICKS_PER_SECOND as usize;
const FILE_HEADER: &str =
    "# Each second that has sound: its first tick, a hash of its samples, and each channel's notes.";
/// An 18 kHz sample rate, which is fast to synthesize and high enough for every note.
const SAMPLES_PER_TICK: usize = 300;

/// Compares the audio of `script`, which was read from `path`, with the `.sound` file of the same name.
pub(super) fn check_audio(config: &HarnessConfig, path: &Path, script: &str) -> Result<(), Problem> {
    let mut audio_frames = Vec::new();
    config.create_player().play(script, &mut |event, console| {
        if event == ScriptEvent::Tick {
            audio_frames.push(console.get_audio_frame());
        }
        Ok(())
    })?;
    let golden = path.with_extension("sound");
    let recording = path.with_extension("new.wav");
    let actual = summarize_audio(&audio_frames);
    let mismatch = match std::fs::read_to_string(&golden) {
        Ok(expected) => find_first_difference(&expected, &actual),
        Err(_) => Some("there is no recorded audio golden".into()),
    };
    if let Some(mismatch) = &mismatch
        && !config.is_blessing()
    {
        write_wav(&recording, &audio_frames)?;
        let hint = format!("if {} is right, run cargo bless, or {BLESS}=1 cargo test", recording.display());
        return Err(Problem::new(mismatch).hint(hint).in_file(golden.display()));
    }
    // The file usually does not exist, so the error is ignored.
    let _ = std::fs::remove_file(recording);
    if mismatch.is_some() {
        disk::write_file(&golden, format!("{FILE_HEADER}\n{actual}").as_bytes())?;
    }
    Ok(())
}

/// Describes the first second in which the summaries `expected` and `actual` differ.
fn find_first_difference(expected: &str, actual: &str) -> Option<String> {
    let parse_entries =
        |text| str::lines(text).filter_map(|line| line.split_once(' ')).filter(|line| line.0.parse::<u32>().is_ok());
    let entry_at = |text, tick| parse_entries(text).find(|line| line.0 == tick).map_or("silence", |line| line.1.trim());
    let mut old = parse_entries(expected);
    let mut new = parse_entries(actual);
    let (old, new) =
        std::iter::repeat_with(|| (old.next(), new.next())).find(|(old, new)| old.is_none() || old != new)?;
    let tick = old.into_iter().chain(new).map(|line| line.0).min_by_key(|tick| (tick.len(), *tick))?;
    Some(format!(
        "the second from tick {tick} has different audio\n  was {}\n  now {}",
        entry_at(expected, tick),
        entry_at(actual, tick)
    ))
}

/// Formats one line of a `.sound` file for each non-silent second of `audio_frames`.
fn summarize_audio(audio_frames: &[AudioFrame]) -> String {
    let mut synth = Synth::new((SAMPLES_PER_TICK * FRAMES_PER_SECOND) as u32);
    let mut samples = [0; SAMPLES_PER_TICK];
    let format_line = |(second, audio_frames): (usize, &[AudioFrame])| {
        let mut bytes = Vec::new();
        for audio_frame in audio_frames {
            synth.render(&audio_frame.chip, &mut samples);
            bytes.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
        }
        let start_tick = second * FRAMES_PER_SECOND;
        let tracks = summarize_tracks(audio_frames, start_tick);
        let has_chip_sound = audio_frames.iter().flat_map(|frame| frame.chip).any(|voice| voice.volume > 0);
        (has_chip_sound || !tracks.is_empty()).then(|| {
            let channels = (0..CHANNELS).map(|channel| format_channel_notes(audio_frames, channel));
            let columns: Vec<String> = channels.chain(tracks).collect();
            format!("{start_tick} {:08x} | {}\n", xxh3_64(&bytes) as u32, columns.join(" | "))
        })
    };
    audio_frames.chunks(FRAMES_PER_SECOND).enumerate().filter_map(format_line).collect()
}

/// Formats up to eight notes on `channel`. The limit keeps a pitch slide from listing every semitone.
fn format_channel_notes(audio_frames: &[AudioFrame], channel: usize) -> String {
    const MAX_NOTE_COUNT: usize = 8;
    let mut names: Vec<String> = audio_frames
        .iter()
        .map(|audio_frame| audio_frame.chip[channel])
        .filter(|voice| voice.volume > 0)
        .map(format_note_name)
        .collect();
    names.dedup();
    match names.len() {
        0 => ".".into(),
        1..=MAX_NOTE_COUNT => names.join(" "),
        _ => names[..MAX_NOTE_COUNT].join(" ") + " ...",
    }
}

fn format_note_name(voice: Voice) -> String {
    const NOTE_NAMES: [&str; 12] = ["c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b"];
    let semitones_above_c0 = (57.5 + 12.0 * libm::log2(f64::from(voice.millihertz) / 440_000.0)) as usize;
    match voice.wave {
        Wave::Noise => "noise".into(),
        Wave::Sample { .. } => "sample".into(),
        Wave::Pulse(_) | Wave::Triangle => {
            format!("{}{}", NOTE_NAMES[semitones_above_c0 % 12], semitones_above_c0 / 12)
        }
    }
}

fn write_wav(path: &Path, audio_frames: &[AudioFrame]) -> Result<(), Problem> {
    let file = AtomicFile::new(path)?;
    let write_error = |error| file.describe_write_error(&error);
    let mut wav = RunWavWriter::new(file.as_file()).map_err(write_error)?;
    for audio_frame in audio_frames {
        wav.write_tick(audio_frame).map_err(write_error)?;
    }
    wav.finish().map_err(write_error)?;
    file.commit()
}
