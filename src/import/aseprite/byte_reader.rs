//! Reads the little-endian fields of an Aseprite file.

use std::ops::Range;

/// A cursor over a range of a file. Each method returns `None` if it would pass the end of that range.
pub(super) struct ByteReader<'a> {
    file: &'a [u8],
    remaining: Range<usize>,
}

impl<'a> ByteReader<'a> {
    pub(super) fn new(file: &'a [u8]) -> Self {
        Self { file, remaining: 0..file.len() }
    }

    /// Returns the file offsets of the unread bytes.
    pub(super) fn remaining(&self) -> Range<usize> {
        self.remaining.clone()
    }

    /// Advances by `length` bytes, and returns a reader for them.
    pub(super) fn take(&mut self, length: usize) -> Option<Self> {
        let start = self.remaining.start;
        self.remaining.start = start.checked_add(length).filter(|&end| end <= self.remaining.end)?;
        Some(Self { file: self.file, remaining: start..self.remaining.start })
    }

    pub(super) fn read_array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.file[self.take(N)?.remaining].try_into().ok()
    }

    pub(super) fn read_u8(&mut self) -> Option<u8> {
        self.read_array().map(u8::from_le_bytes)
    }

    pub(super) fn read_u16(&mut self) -> Option<usize> {
        self.read_array().map(u16::from_le_bytes).map(usize::from)
    }

    pub(super) fn read_i16(&mut self) -> Option<isize> {
        self.read_array().map(i16::from_le_bytes).map(isize::from)
    }

    pub(super) fn read_u32(&mut self) -> Option<usize> {
        self.read_array().map(|bytes| u32::from_le_bytes(bytes) as usize)
    }

    pub(super) fn read_string(&mut self) -> Option<String> {
        let length = self.read_u16()?;
        Some(String::from_utf8_lossy(&self.file[self.take(length)?.remaining]).into_owned())
    }
}
