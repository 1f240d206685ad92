//! Reads `.notes` files. The parser of note text is in `oxcade-core`, so the text is validated by its user.

use std::path::Path;

use crate::{Error, FileReader, Result};

/// The maximum size of note text, in bytes. Four channels of the maximum length need less.
const MAX_TEXT_BYTES: usize = 8 << 20;

/// Reads the note text at `path`, which is UTF-8, or UTF-16 with a byte order mark, with any line endings.
pub fn read_note_text(files: &mut FileReader, path: &Path) -> Result<String> {
    let text = files.read_text(path)?;
    if text.contains('\0') {
        return Err(Error::new(path, "it is not a text file").hint("save note text as UTF-8"));
    }
    if text.len() > MAX_TEXT_BYTES {
        return Err(Error::new(path, format!("the note text is larger than {} MB", MAX_TEXT_BYTES >> 20)));
    }
    Ok(text)
}

/// Returns whether note `text` has a `; @loop` line, which only a track obeys.
pub fn has_loop(text: &str) -> bool {
    let mut comments = text.lines().filter_map(|line| line.trim_start().strip_prefix(';'));
    comments.any(|comment| comment.split_whitespace().next() == Some("@loop"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_from_bytes(bytes: &[u8]) -> Result<String> {
        let directory = tempfile::tempdir().unwrap();
        std::fs::write(directory.path().join("song.notes"), bytes).unwrap();
        read_note_text(&mut FileReader::new(directory.path()), Path::new("song.notes"))
    }

    #[test]
    fn every_encoding_gives_same_text() {
        let text = "\u{feff}; é\r\nc4\re4\n";
        let little_endian: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big_endian: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), &text.as_bytes()[3..], &little_endian, &big_endian] {
            assert_eq!(read_from_bytes(bytes).unwrap(), "; é\nc4\ne4\n");
        }
        assert_eq!(read_from_bytes(b"; caf\xe9\nc4").unwrap(), "; caf\u{fffd}\nc4");
        assert_eq!(read_from_bytes(&little_endian[2..]).unwrap_err().message, "it is not a text file");
    }

    #[test]
    fn loop_directive_must_start_a_comment_line() {
        assert!(has_loop("c4\n ;@loop 3"));
        assert!(!has_loop("; no @loop\nc4 ; @loop 3"));
    }
}
