//! Detects a file's format from its contents.

/// The image and font formats that are detected by their magic bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    /// A PNG image.
    Png,
    /// An `.aseprite` or `.ase` file.
    Aseprite,
    /// A BDF font.
    Bdf,
    /// A TrueType or OpenType font, a collection of them, or one that is compressed as WOFF.
    OpenType,
}

impl FileFormat {
    /// Detects the format of `bytes` from their signature.
    pub fn detect(bytes: &[u8]) -> Option<Self> {
        match bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes) {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [_, _, _, _, 0xe0, 0xa5, _, _, _, _, _, _, 8 | 16 | 32, 0, ..] => Some(Self::Aseprite),
            text if text.starts_with(b"STARTFONT") => Some(Self::Bdf),
            // The signature is followed by the high byte of a table count or a version, which text never has.
            [0, 1, 0, 0, 0, 1..=255, ..] | [b'O', b'T', b'T', b'O', 0, ..] | [b't', b'r', b'u', b'e', 0, ..] => {
                Some(Self::OpenType)
            }
            [b't', b't', b'c', b'f', 0, ..] | [b'w', b'O', b'F', b'F' | b'2', 0 | b'O' | b't', ..] => {
                Some(Self::OpenType)
            }
            _ => None,
        }
    }
}
