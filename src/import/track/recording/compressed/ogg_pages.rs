//! Checks that the pages of an Ogg file are one complete and undamaged Vorbis stream.

use std::path::Path;

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::demuxer::{create_corruption_error, create_truncation_error};
use crate::{Error, Result};

const HEADER_SIZE: usize = 27;

struct Page<'a> {
    header: &'a [u8; HEADER_SIZE],
    /// The segment table and the body.
    contents: &'a [u8],
}

impl<'a> Page<'a> {
    /// Returns the page at the start of `bytes`, or `None` if they end before it does.
    fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (header, rest) = bytes.split_first_chunk::<HEADER_SIZE>()?;
        let segment_sizes = rest.get(..header[26].into())?;
        let body_size: usize = segment_sizes.iter().map(|size| usize::from(*size)).sum();
        Some(Self { header, contents: rest.get(..segment_sizes.len() + body_size)? })
    }

    fn read_u32(&self, offset: usize) -> u32 {
        u32::from_le_bytes(std::array::from_fn(|index| self.header[offset + index]))
    }

    fn is_first(&self) -> bool {
        self.header[5] & 2 != 0
    }

    fn is_last(&self) -> bool {
        self.header[5] & 4 != 0
    }

    fn serial_number(&self) -> u32 {
        self.read_u32(14)
    }

    fn sequence_number(&self) -> u32 {
        self.read_u32(18)
    }

    fn body(&self) -> &[u8] {
        &self.contents[self.header[26].into()..]
    }

    fn has_valid_checksum(&self) -> bool {
        let mut header = *self.header;
        header[22..26].fill(0);
        let mut checksum = Crc32::new(0);
        checksum.process_buf_bytes(&header);
        checksum.process_buf_bytes(self.contents);
        checksum.crc() == self.read_u32(22)
    }
}

/// Checks the Ogg file in `bytes`, and returns it without any other data that follows its pages.
pub(super) fn check_pages<'a>(path: &Path, bytes: &'a [u8]) -> Result<&'a [u8]> {
    let create_format_error = |message: &str| Error::new(path, message).hint("export it as one Ogg Vorbis stream");
    // The latest page of the Vorbis stream.
    let mut previous_page: Option<Page> = None;
    let mut offset = 0;
    while bytes[offset..].starts_with(b"OggS") {
        let page = Page::parse(&bytes[offset..]).ok_or_else(|| create_truncation_error(path))?;
        if !page.has_valid_checksum() {
            return Err(create_corruption_error(path, format!("the page at byte {offset} has a wrong checksum")));
        }
        let page_size = HEADER_SIZE + page.contents.len();
        match (&previous_page, page.is_first()) {
            // A Skeleton stream only describes the others.
            (None, true) if page.body().starts_with(b"fishead") => {}
            (_, true) if page.body().starts_with(b"\x80theora") => {
                return Err(create_format_error("Ogg Theora video is not supported"));
            }
            (None, true) if page.body().starts_with(b"\x01vorbis") => previous_page = Some(page),
            (None, _) => return Err(create_format_error("it does not start with a Vorbis stream")),
            (Some(_), true) => return Err(create_format_error("chained or multiplexed Ogg streams are not supported")),
            (Some(previous), false) if previous.serial_number() == page.serial_number() => {
                if page.sequence_number() != previous.sequence_number().wrapping_add(1) {
                    return Err(create_corruption_error(path, format!("a page is missing at byte {offset}")));
                }
                previous_page = Some(page);
            }
            (Some(_), false) => {}
        }
        offset += page_size;
    }
    let has_more_pages = bytes[offset..].windows(5).any(|window| window == b"OggS\0");
    match previous_page {
        Some(page) if page.is_last() && !has_more_pages => Ok(&bytes[..offset]),
        _ if bytes.len() - offset < HEADER_SIZE => Err(create_truncation_error(path)),
        _ => Err(create_corruption_error(path, format!("there is no page at byte {offset}"))),
    }
}
