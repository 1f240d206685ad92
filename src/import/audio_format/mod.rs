//! Detects an audio file's format from its contents, and names the formats that are not supported.

mod signature;
#[cfg(test)]
mod tests;

use std::path::Path;

use signature::{Signature, find_signature, is_text};

use crate::{Error, FileFormat, Result};

/// The supported audio formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AudioFormat {
    /// A WAV file.
    Wav,
    /// An Ogg Vorbis file.
    Ogg,
    /// An MP3 file.
    Mp3,
    /// A FLAC file.
    Flac,
    /// A MOD, XM, S3M or IT module.
    Module,
    /// A standard MIDI file.
    Midi,
    /// Note text. It has no signature, so any text is assumed to be note text.
    Notes,
}

const EXPORT_HINT: &str = "export it as Ogg Vorbis, MP3, FLAC, WAV, MOD, XM, S3M, IT or MIDI";

impl AudioFormat {
    /// Detects the format of `bytes`. `path` is only used in errors, which name an unsupported format.
    pub fn detect(path: &Path, bytes: &[u8]) -> Result<Self> {
        let create_error = |message: &str, hint: &str| Err(Error::new(path, message).hint(hint));
        match find_signature(bytes) {
            Some(Signature::Supported(format)) => Ok(format),
            Some(Signature::Unsupported(name)) => {
                create_error(&format!("the {name} format is not supported"), EXPORT_HINT)
            }
            None if bytes.is_empty() => create_error("the file is empty", "export it again"),
            None if bytes.starts_with(b"version https://git-lfs") => {
                create_error("it is a Git LFS pointer, and not the audio", "run: git lfs pull")
            }
            None if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\x1f\x8b") => {
                create_error("it is a ZIP or gzip archive", "import the audio file that it contains")
            }
            None if bytes.trim_ascii_start().starts_with(b"<") => {
                create_error("it is an HTML or XML document, and not audio", EXPORT_HINT)
            }
            None if FileFormat::detect(bytes).is_some() => {
                create_error("it is an image or a font, and not audio", "check the path and the declared type")
            }
            None if is_text(bytes) => Ok(Self::Notes),
            None => create_error("it is not in a known audio format", EXPORT_HINT),
        }
    }

    /// Whether `bytes` have the signature of an audio format, supported or not.
    pub fn has_signature(bytes: &[u8]) -> bool {
        find_signature(bytes).is_some()
    }

    /// Returns the name of the format.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wav => "WAV",
            Self::Ogg => "Ogg Vorbis",
            Self::Mp3 => "MP3",
            Self::Flac => "FLAC",
            Self::Module => "tracker module",
            Self::Midi => "MIDI",
            Self::Notes => "note text",
        }
    }

    /// Returns the Cargo feature that a `Track` in this format requires, and whether it is enabled.
    fn get_feature(self) -> (&'static str, bool) {
        match self {
            Self::Wav | Self::Notes => ("audio", cfg!(feature = "audio")),
            Self::Ogg => ("ogg", cfg!(feature = "ogg")),
            Self::Mp3 => ("mp3", cfg!(feature = "mp3")),
            Self::Flac => ("flac", cfg!(feature = "flac")),
            Self::Module => ("tracker", cfg!(feature = "tracker")),
            Self::Midi => ("midi", cfg!(all(feature = "midi", feature = "audio"))),
        }
    }

    /// Creates the error for the file at `path` in a build without the Cargo feature of this format.
    pub fn create_feature_error(self, path: &Path) -> Error {
        let (feature, _) = self.get_feature();
        Error::new(path, format!("this {} file needs oxcade's `{feature}` feature", self.name()))
            .hint(format!("run: cargo add oxcade --features {feature}"))
    }

    /// Creates the error for the file at `path` when it is declared as `type_name`, which cannot hold this format.
    pub(crate) fn create_type_error(self, path: &Path, type_name: &str) -> Error {
        let mut hint = "declare it as a `Track`, and play it with `ctx.play_music` or `ctx.play_effect`".to_owned();
        if let (feature, false) = self.get_feature() {
            hint += &format!("\n  and run: cargo add oxcade --features {feature}");
        }
        Error::new(path, format!("this {} file cannot be a {type_name}", self.name())).hint(hint)
    }
}
