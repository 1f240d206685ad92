//! The framebuffer's memory layout.

use std::ops::Range;

/// The number of bytes per row.
pub const STRIDE: usize = 320;
/// The number of rows.
pub const HEIGHT: usize = 180;
/// The number of pixels.
pub const PIXEL_COUNT: usize = STRIDE * HEIGHT;
/// The pixel value that represents transparency.
pub const TRANSPARENT: u8 = 0xff;
/// The width in pixels of the widest SIMD vector.
pub const MAX_VECTOR_WIDTH: usize = 64;
/// Up to this width, the narrowest vector is used, because it crosses fewer cache lines than the widest.
pub const MAX_NARROW_WIDTH: usize = 16;

/// One palette index per pixel, in row-major order. Every row is aligned to a cache line.
///
/// The array is padded so that a full vector can be loaded and stored at any 16-bit index, which eliminates bounds
/// checks.
#[derive(Clone)]
#[repr(align(64))]
pub struct Framebuffer(pub [u8; (1 << 16) + MAX_VECTOR_WIDTH]);

impl Framebuffer {
    /// Returns `count` pixels starting at `x`, `y`. `count` must not exceed [`MAX_VECTOR_WIDTH`].
    #[inline(always)]
    pub(crate) fn span_mut(&mut self, x: usize, y: usize, count: usize) -> &mut [u8] {
        let start = usize::from((y * STRIDE + x) as u16);
        &mut self.0[start..start + count]
    }

    /// Returns a slice of [`STRIDE`] pixels for each of `rows`, starting at column `left` and wrapping to the next row.
    #[inline(always)]
    pub fn rows_mut(&mut self, left: usize, rows: Range<usize>) -> &mut [[u8; STRIDE]] {
        &mut self.0[left % 512..][..PIXEL_COUNT].as_chunks_mut().0[rows]
    }
}

/// Returns the array `[0, 1, 2, ..]`.
pub const fn make_identity_table<const N: usize>() -> [u8; N] {
    let mut table = [0; N];
    let mut index = 0;
    while index < N {
        table[index] = index as u8;
        index += 1;
    }
    table
}
