//! Reads the fields of a module's headers.

/// A part of a file, with little-endian fields. Trackers omit trailing fields, so those past the end are zero.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    pub(super) bytes: &'a [u8],
}

impl<'a> Fields<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes }
    }

    /// Returns the part from `offset` on.
    pub(super) fn skip(self, offset: usize) -> Self {
        Self::new(self.bytes.get(offset..).unwrap_or_default())
    }

    /// Returns the first `size` bytes, or all if there are fewer.
    pub(super) fn take(self, size: usize) -> Self {
        Self::new(self.bytes.get(..size).unwrap_or(self.bytes))
    }

    pub(super) fn read_u8(self, offset: usize) -> u8 {
        self.bytes.get(offset).copied().unwrap_or(0)
    }

    pub(super) fn read_u16(self, offset: usize) -> u16 {
        u16::from_le_bytes([self.read_u8(offset), self.read_u8(offset + 1)])
    }

    pub(super) fn read_u32(self, offset: usize) -> u32 {
        u32::from(self.read_u16(offset)) | u32::from(self.read_u16(offset + 2)) << 16
    }

    /// Returns the 16-bit number of `noun` at `offset`, or an error if it is above `max_count`.
    pub(super) fn read_count(self, offset: usize, noun: &str, max_count: usize) -> Result<usize, String> {
        match usize::from(self.read_u16(offset)) {
            count if count > max_count => Err(format!("it declares {count} {noun}, and the limit is {max_count}")),
            count => Ok(count),
        }
    }

    /// Whether it has a chunk that describes one of OpenMPT's effect plugins.
    pub(super) fn has_plugin_chunk(self) -> bool {
        self.bytes.windows(4).any(|name| matches!(name, [b'F', b'X', b'0'..=b'9', b'0'..=b'9']))
    }
}
