//! Reads and writes the chunks of a PNG file.
//!
//! The `png` crate would add 37 KiB to every site's download, 16 of them for the tables of `crc32fast`.

#[cfg(target_arch = "wasm32")]
use compute_crc_bitwise as compute_crc;
#[cfg(not(target_arch = "wasm32"))]
use crc32fast::hash as compute_crc;

pub(super) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

pub(super) type ChunkType = [u8; 4];

#[cfg(any(test, target_arch = "wasm32"))]
fn compute_crc_bitwise(bytes: &[u8]) -> u32 {
    const REVERSED_POLYNOMIAL: u32 = 0xedb8_8320;
    let mut crc = u32::MAX;
    for &byte in bytes {
        crc ^= u32::from(byte);
        for _ in 0..8 {
            crc = (crc >> 1) ^ ((crc & 1) * REVERSED_POLYNOMIAL);
        }
    }
    !crc
}

/// Appends a chunk with `data` to `file`.
pub(super) fn write_chunk(file: &mut Vec<u8>, chunk_type: &ChunkType, data: &[u8]) {
    file.extend_from_slice(&(data.len() as u32).to_be_bytes());
    let type_offset = file.len();
    file.extend_from_slice(chunk_type);
    file.extend_from_slice(data);
    let crc = compute_crc(&file[type_offset..]);
    file.extend_from_slice(&crc.to_be_bytes());
}

/// Removes the first chunk from `bytes`, and returns its type and data, or `None` if it is truncated.
/// Its CRC is not verified.
pub(super) fn take_chunk<'a>(bytes: &mut &'a [u8]) -> Option<(&'a ChunkType, &'a [u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (chunk_type, rest) = rest.split_first_chunk()?;
    let (data, rest) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)?;
    *bytes = rest.get(size_of::<u32>()..)?;
    Some((chunk_type, data))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bitwise_crc_matches_crc32fast() {
        let bytes: Vec<u8> = (0..=u8::MAX).collect();
        for length in 0..=bytes.len() {
            assert_eq!(compute_crc_bitwise(&bytes[..length]), compute_crc(&bytes[..length]));
        }
    }
}
