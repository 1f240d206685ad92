//! Validates a file of note text at compile time, for `assets!`.

use std::sync::OnceLock;

use super::parser::NoteParser;
use super::{Sound, SoundSource};

/// The length to which a path is shortened in an error message, in bytes.
const MAX_PATH_LENGTH: usize = 120;

/// Note text from a file, and the progress of its validation.
///
/// The compiler limits the evaluation of each constant, so `assets!` validates a long text in a chain of constants.
pub struct NoteFile {
    path: &'static str,
    text: &'static str,
    parser: NoteParser<'static>,
}

impl NoteFile {
    /// Starts to validate `text`, which is the contents of the file at `path`.
    pub const fn new(path: &'static str, text: &'static str) -> Self {
        Self { path, text, parser: NoteParser::new(text, &[]) }
    }

    /// Validates the text up to the byte `offset`. Panics with the path and the line of an invalid token.
    #[must_use]
    #[track_caller]
    pub const fn validate_until(mut self, offset: usize) -> Self {
        while self.text.len() - self.parser.tokenizer.rest.len() <= offset {
            match self.parser.parse_next() {
                Ok(Some(_)) => {}
                Ok(None) => break,
                Err(error) => {
                    let mut buffer = [b':'; MAX_PATH_LENGTH + 1];
                    let start = self.path.ceil_char_boundary(self.path.len().saturating_sub(MAX_PATH_LENGTH));
                    let path = self.path.as_bytes().split_at(start).1;
                    buffer.split_at_mut(path.len()).0.copy_from_slice(path);
                    let Ok(prefix) = str::from_utf8(buffer.split_at(path.len() + 1).0) else { unreachable!() };
                    error.panic_with_location(prefix, ": '")
                }
            }
        }
        self
    }

    /// Returns the sound. An error in text that was not validated is reported on first playback.
    pub const fn into_sound(self) -> Sound {
        Sound { source: SoundSource::Notes(self.text, &[]), score: OnceLock::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chain_of_constants_gives_sound() {
        const TEXT: &str = "step=2 [c4 e4]2 ; comment";
        const PARTLY_VALIDATED: NoteFile = NoteFile::new("song.notes", TEXT).validate_until(9);
        static SOUND: Sound = PARTLY_VALIDATED.validate_until(TEXT.len()).into_sound();
        assert_eq!(SOUND.ticks(), 8);
    }

    #[test]
    #[should_panic(expected = "audio/song.notes:5001: 'h4' is not a note")]
    fn error_names_file_and_line() {
        let text = ("c4\n".repeat(5000) + "h4").leak();
        let _ = NoteFile::new("audio/song.notes", text).validate_until(8192).validate_until(text.len());
    }

    #[test]
    #[should_panic(expected = "ééé/song.notes:1: '[' is not closed")]
    fn unclosed_bracket_at_end_is_reported_under_long_path() {
        let _ = NoteFile::new(("é".repeat(300) + "/song.notes").leak(), "[c4").validate_until(3);
    }
}
