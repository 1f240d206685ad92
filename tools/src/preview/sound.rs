//! Previews note text or a WAV sample by playing it once through the console's synthesiser.

use std::io::Cursor;

use oxcade_core::{Problem, Sample, Sound};
use oxcade_headless::wav::WavWriter;
use oxcade_import::wav::PcmAudio;

/// Returns whether most tokens of `text` are valid notes or settings. A majority is enough, so that note text with an
/// error is not classified as a word list.
pub(super) fn is_note_text(text: &str) -> bool {
    let tokens = text.lines().flat_map(|line| line.split(';').next().unwrap_or(line).split_whitespace()).take(1000);
    let tokens = tokens.map(|token| token.trim_start_matches('[').split(']').next().unwrap_or(token));
    let candidates: Vec<&str> = tokens.filter(|token| token.contains(char::is_alphabetic)).collect();
    let valid_tokens: Vec<&&str> = candidates.iter().filter(|token| Sound::check(token).is_ok()).collect();
    2 * valid_tokens.len() > candidates.len()
        && valid_tokens.iter().any(|token| token.contains(|character: char| character.is_ascii_digit()))
}

pub(super) fn render_notes(text: String) -> Result<Vec<u8>, Problem> {
    Sound::check(&text)?;
    encode_wav(Sound::new(text.leak()))
}

pub(super) fn render_recording(recording: PcmAudio) -> Result<Vec<u8>, Problem> {
    encode_wav(Sound::sample(Sample::new(recording.sample_rate, recording.pcm.leak())))
}

fn encode_wav(sound: Sound) -> Result<Vec<u8>, Problem> {
    if sound.ticks() == 0 {
        return Err(Problem::new("the sound has no notes"));
    }
    let mut bytes = Cursor::new(Vec::new());
    let result = WavWriter::new(&mut bytes).and_then(|mut wav| {
        let sound = Box::leak(Box::new(sound));
        for audio_frame in sound.audio_frames() {
            wav.write_tick(&audio_frame)?;
        }
        wav.finish()
    });
    result.map_err(|error| Problem::new(format!("cannot encode the WAV: {error}")))?;
    Ok(bytes.into_inner())
}
