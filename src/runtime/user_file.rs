//! Text decoding and the size limit for user files.

use oxcade_core::Problem;

/// The maximum size of a script, replay, level or word list, in bytes.
pub const MAX_FILE_SIZE: usize = 32 << 20;

/// Decodes `bytes` as UTF-8, or as UTF-16 if they start with its byte order mark. Line endings become `\n`.
///
/// Malformed sequences become U+FFFD. Input that is too large or contains a NUL character is an error.
pub fn decode_text(bytes: &[u8]) -> Result<String, Problem> {
    check_file_size(bytes.len() as u64)?;
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => decode_utf16(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] => decode_utf16(rest, u16::from_be_bytes).into(),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest),
    };
    if text.contains('\0') {
        return Err(Problem::new("this is not a text file").hint("save it as plain text or CSV, in UTF-8"));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() })
}

/// Decodes UTF-16 with the standard library. `encoding_rs` would link the tables of every legacy encoding, which add
/// 124 KB, gzipped, to each cart's browser module.
fn decode_utf16(bytes: &[u8], read_unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(read_unit).chain(odd_byte.iter().map(|_| 0xfffd)).collect();
    String::from_utf16_lossy(&units)
}

/// Returns an error if `byte_count` exceeds [`MAX_FILE_SIZE`].
pub fn check_file_size(byte_count: u64) -> Result<(), Problem> {
    if byte_count <= MAX_FILE_SIZE as u64 {
        return Ok(());
    }
    Err(Problem::new(format!("the file is larger than {} MB", MAX_FILE_SIZE >> 20)).hint("split it, or choose another"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn byte_order_mark_selects_encoding_and_is_removed() {
        let text = "\u{feff}Käse 🐍\r\nend\r";
        let little_endian: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big_endian: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), &text.as_bytes()[3..], &little_endian, &big_endian] {
            assert_eq!(decode_text(bytes).unwrap(), "Käse 🐍\nend\n");
        }
    }

    #[test]
    fn malformed_sequences_become_replacement_characters() {
        assert_eq!(decode_text(b"a\xe4b").unwrap(), "a\u{fffd}b");
        assert_eq!(decode_text(b"\xff\xfea\0b").unwrap(), "a\u{fffd}");
        assert_eq!(decode_text(b"\xff\xfe\0\xd8a\0").unwrap(), "\u{fffd}a");
    }

    #[test]
    fn utf16_without_byte_order_mark_is_rejected() {
        assert_eq!(decode_text(b"a\0b\0").unwrap_err().message, "this is not a text file");
    }
}
