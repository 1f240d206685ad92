//! Reads an audio file as a `Sound` or a `Sample`, which play on the chip channels.

use std::path::Path;

use crate::notes::{has_loop, read_note_text};
use crate::wav::PcmAudio;
use crate::{AudioFormat, Error, FileReader, Result};

/// The contents of an imported `Sound`.
#[derive(Debug, PartialEq, Eq)]
pub enum SoundFile {
    /// A WAV.
    Recording(PcmAudio),
    /// Note text or a MIDI file.
    Notes(NoteText),
}

/// Note text, from a text file or arranged from a MIDI file.
#[derive(Debug, PartialEq, Eq)]
pub struct NoteText {
    /// The text.
    pub text: String,
    /// Whether `text` was generated, and so needs no validation.
    pub is_generated: bool,
    /// One message for each part of the file that will not be heard as it was written.
    pub warnings: Vec<String>,
}

impl NoteText {
    /// Reads the file at `path`, whose `format` is MIDI or note text. `midi_tracks` is as for [`read_sound`].
    pub(crate) fn read(
        files: &mut FileReader,
        path: &Path,
        format: AudioFormat,
        midi_tracks: &[String],
    ) -> Result<Self> {
        if format == AudioFormat::Midi {
            return arrange_midi(files, path, midi_tracks);
        }
        Ok(Self { text: read_note_text(files, path)?, is_generated: false, warnings: Vec::new() })
    }
}

#[cfg(feature = "midi")]
fn arrange_midi(files: &mut FileReader, path: &Path, tracks: &[String]) -> Result<NoteText> {
    let selectors: Vec<_> = tracks.iter().map(|track| track.as_str().into()).collect();
    let crate::midi::Arrangement { text, warnings, .. } = crate::midi::Arrangement::read(files, path, &selectors)?;
    Ok(NoteText { text, is_generated: true, warnings })
}

#[cfg(not(feature = "midi"))]
fn arrange_midi(_: &mut FileReader, path: &Path, _: &[String]) -> Result<NoteText> {
    Err(AudioFormat::Midi.create_feature_error(path))
}

/// Detects the format of `bytes`, from the file at `path`. It must be MIDI if `midi_tracks` selects any track.
pub(crate) fn detect_format(path: &Path, bytes: &[u8], midi_tracks: &[String]) -> Result<AudioFormat> {
    let format = AudioFormat::detect(path, bytes)?;
    if format != AudioFormat::Midi && !midi_tracks.is_empty() {
        return Err(Error::new(path, "`.tracks` requires a MIDI file"));
    }
    Ok(format)
}

/// Reads the WAV, note text or MIDI file at `path`.
///
/// `midi_tracks` has the number or name of each MIDI track to arrange, or is empty to select all.
pub fn read_sound(files: &mut FileReader, path: &Path, midi_tracks: &[String]) -> Result<SoundFile> {
    match detect_format(path, &files.read_bytes(path)?, midi_tracks)? {
        AudioFormat::Wav => PcmAudio::read(files, path).map(SoundFile::Recording),
        format @ (AudioFormat::Notes | AudioFormat::Midi) => {
            let mut notes = NoteText::read(files, path, format, midi_tracks)?;
            if has_loop(&notes.text) {
                notes.warnings.push("a Sound ignores the loop points; declare a Track to keep them".into());
            }
            Ok(SoundFile::Notes(notes))
        }
        format => Err(format.create_type_error(path, "Sound")),
    }
}

/// Reads the WAV at `path`.
pub fn read_sample(files: &mut FileReader, path: &Path) -> Result<PcmAudio> {
    match detect_format(path, &files.read_bytes(path)?, &[])? {
        AudioFormat::Wav => PcmAudio::read(files, path),
        format => Err(format.create_type_error(path, "Sample")),
    }
}
