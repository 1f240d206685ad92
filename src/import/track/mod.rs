//! Reads audio files as tracks.

mod file;
#[cfg(feature = "tracker")]
pub mod module;
pub mod notes;
mod options;
pub(crate) mod recording;

use std::path::Path;

pub use file::TrackFile;
pub use options::{Offset, TrackOptions};

use crate::sound::{NoteText, detect_format};
use crate::{AudioFormat, Error, FileReader, Result};

/// Reads the audio file at `path`, whose format is detected from its contents, and applies `options`.
pub fn read_track(files: &mut FileReader, path: &Path, options: &TrackOptions) -> Result<TrackFile> {
    let mut track = read_file(files, path, &options.midi_tracks)?;
    options.apply_to(&mut track).map_err(|message| Error::new(path, message))?;
    notes::store_loop_in_text(&mut track);
    Ok(track)
}

fn read_file(files: &mut FileReader, path: &Path, midi_tracks: &[String]) -> Result<TrackFile> {
    let bytes = files.read_bytes(path)?;
    match detect_format(path, &bytes, midi_tracks)? {
        format @ (AudioFormat::Notes | AudioFormat::Midi) => {
            let NoteText { text, warnings, .. } = NoteText::read(files, path, format, midi_tracks)?;
            Ok(TrackFile { warnings, ..notes::build_note_track(path, text)? })
        }
        AudioFormat::Wav => recording::wav::read_wav(path, &bytes),
        #[cfg(feature = "ogg")]
        AudioFormat::Ogg => recording::compressed::read_ogg(path, &bytes),
        #[cfg(feature = "mp3")]
        AudioFormat::Mp3 => recording::compressed::read_mp3(path, &bytes),
        #[cfg(feature = "flac")]
        AudioFormat::Flac => recording::compressed::read_flac(path, &bytes),
        #[cfg(feature = "tracker")]
        AudioFormat::Module => module::read_module(path, &bytes),
        #[cfg(not(all(feature = "ogg", feature = "mp3", feature = "flac", feature = "tracker")))]
        format => Err(format.create_feature_error(path)),
    }
}
