//! Previews an audio file as a `Track` or a `Sound`, or a MIDI file as note text.

use std::path::Path;

use oxcade_core::Problem;
use oxcade_headless::output::{print_diagnostic, print_warnings};
use oxcade_import::notes::read_note_text;
use oxcade_import::sound::{SoundFile, read_sound};
use oxcade_import::track::notes::build_note_track;
use oxcade_import::track::{TrackOptions, read_track};
use oxcade_import::{AudioFormat, FileReader};

use super::import_error::to_problem;
use super::{midi, sound, track};

/// The extensions of files that are previewed as audio even without a signature, so that the error concerns audio.
pub(super) const AUDIO_EXTENSIONS: &[&str] =
    &["wav", "ogg", "oga", "mp3", "flac", "mod", "xm", "s3m", "it", "mid", "midi", "notes", "opus", "m4a", "aiff"];

/// The type that an audio file is imported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum AudioType {
    /// Stereo, at the file's own rate and level
    Track,
    /// Mono, as the chip channels play it
    Sound,
}

/// The arguments of `preview` that apply to audio.
#[derive(Debug, Default, PartialEq, Eq, clap::Args)]
pub(super) struct AudioArgs {
    /// The type to import audio as [default: sound for note text, and otherwise track]
    #[arg(long = "as", value_name = "TYPE")]
    audio_type: Option<AudioType>,
    /// Write a track's intro and N passes of its loop
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    loops: Option<u16>,
    /// Arrange only these MIDI tracks: numbers or names, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    tracks: Vec<String>,
}

impl AudioArgs {
    /// Prints a report on the audio file at `path` to stderr, and returns its preview as a WAV.
    pub(super) fn render_wav(&self, files: &mut FileReader, path: &Path) -> Result<Vec<u8>, Problem> {
        let format = detect_format(files, path)?;
        if format != AudioFormat::Midi && !self.tracks.is_empty() {
            return Err(Problem::new("--tracks requires a MIDI file").in_file(path.display()));
        }
        let text = match format {
            AudioFormat::Midi => Some(midi::arrange_midi(files, path, &self.tracks)?),
            AudioFormat::Notes => Some(read_note_text(files, path).map_err(to_problem)?),
            _ => None,
        };
        let is_sound_by_default = format == AudioFormat::Notes && self.loops.is_none();
        let result = match (self.audio_type, text) {
            (Some(AudioType::Sound), _) if self.loops.is_some() => Err(Problem::new("--loops requires --as track")),
            (Some(AudioType::Sound), Some(text)) => sound::render_notes(text),
            (Some(AudioType::Sound), None) => match read_sound(files, path, &[]).map_err(to_problem)? {
                SoundFile::Recording(recording) => sound::render_recording(recording),
                SoundFile::Notes(notes) => sound::render_notes(notes.text),
            },
            (audio_type, text) => {
                let file = match &text {
                    Some(text) => build_note_track(path, text.clone()),
                    None => read_track(files, path, &TrackOptions::default()),
                };
                let file = file.map_err(to_problem)?;
                print_diagnostic(track::describe_track(&file, format));
                let locate = |message| Problem::new(message).in_file(path.display());
                print_warnings(&file.warnings.iter().map(locate).collect::<Vec<_>>());
                match text.filter(|_| audio_type.is_none() && is_sound_by_default) {
                    Some(text) => sound::render_notes(text),
                    None => track::render_track(file, self.loops),
                }
            }
        };
        result.map_err(|problem| problem.in_file(path.display()))
    }

    /// Prints a report on the MIDI file at `path` to stderr, and returns its note text.
    pub(super) fn convert_to_notes(&self, files: &mut FileReader, path: &Path) -> Result<String, Problem> {
        if detect_format(files, path)? != AudioFormat::Midi {
            return Err(Problem::new("only a MIDI file can be written as note text").in_file(path.display()));
        }
        midi::arrange_midi(files, path, &self.tracks)
    }
}

fn detect_format(files: &mut FileReader, path: &Path) -> Result<AudioFormat, Problem> {
    files.read_bytes(path).and_then(|bytes| AudioFormat::detect(path, &bytes)).map_err(to_problem)
}
