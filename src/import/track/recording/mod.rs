//! Reads recorded audio as tracks: WAV, Ogg Vorbis, MP3 and FLAC. Each reader uses its `path` only in errors.

#[cfg(any(feature = "ogg", feature = "mp3", feature = "flac"))]
pub(super) mod compressed;
mod track;
pub(crate) mod wav;
