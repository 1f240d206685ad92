//! Brushes: sources of pixel colours and coverage, sampled one SIMD vector at a time.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use crate::TRANSPARENT;

/// A lookup table from palette index to palette index.
pub type RemapTable = [u8; 32];

/// A SIMD vector of palette indices, of any width.
pub trait PixelVector<S: Simd>: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = Self> {}
impl<S: Simd, V: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = V>> PixelVector<S> for V {}

/// A source of colours and coverage for the pixels of a rectangle.
pub trait Brush: Copy {
    /// Returns the coverage mask and colours to draw over `destination`. `column` and `row` are rectangle-relative.
    fn sample_vector<S: Simd, V: PixelVector<S>>(
        self,
        simd: S,
        column: usize,
        row: usize,
        destination: V,
    ) -> (V::Mask, V);
}

/// Maps each of `pixels` through `remap`. Only the low five bits are used, so the tracing bit is ignored.
#[inline(always)]
pub fn remap_pixels<S: Simd, V: PixelVector<S>>(simd: S, remap: &RemapTable, pixels: V) -> V {
    let low = V::block_splat(u8x16::from_slice(simd, &remap[..16])).swizzle_dyn_within_blocks(pixels & 15);
    let high = V::block_splat(u8x16::from_slice(simd, &remap[16..])).swizzle_dyn_within_blocks(pixels & 15);
    (pixels & 16).simd_eq(0).select(low, high)
}

/// A brush that draws one palette index.
#[derive(Clone, Copy)]
pub struct SolidBrush(pub u8);

impl Brush for SolidBrush {
    #[inline(always)]
    fn sample_vector<S: Simd, V: PixelVector<S>>(self, simd: S, _: usize, _: usize, _: V) -> (V::Mask, V) {
        (V::Mask::splat(simd, true), V::splat(simd, self.0))
    }
}

/// A brush that remaps the existing destination colours.
#[derive(Clone, Copy)]
pub struct RemapBrush<'a>(pub &'a RemapTable);

impl Brush for RemapBrush<'_> {
    #[inline(always)]
    fn sample_vector<S: Simd, V: PixelVector<S>>(self, simd: S, _: usize, _: usize, destination: V) -> (V::Mask, V) {
        (destination.simd_ne(TRANSPARENT), remap_pixels(simd, self.0, destination))
    }
}

/// A brush that reads palette indices or [`TRANSPARENT`] from rows `pitch` bytes apart. `pixels` must be padded so
/// that a full vector can be loaded at any pixel.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct PixelSource<'a> {
    pub pixels: &'a [u8],
    pub pitch: usize,
    pub remap: Option<RemapTable>,
}

impl Brush for PixelSource<'_> {
    #[inline(always)]
    fn sample_vector<S: Simd, V: PixelVector<S>>(self, simd: S, column: usize, row: usize, _: V) -> (V::Mask, V) {
        // Truncating to 32 bits shows the compiler that the range end cannot overflow, which removes a check per row.
        let start = (row * self.pitch + column) as u32 as usize;
        let pixels = V::from_slice(simd, &self.pixels[start..start + V::LEN]);
        let colors = match &self.remap {
            Some(remap) => remap_pixels(simd, remap, pixels),
            None => pixels,
        };
        (pixels.simd_ne(TRANSPARENT), colors)
    }
}

/// A brush that draws `color_index` at each set bit of `rows`. Bit 0 is the leftmost column.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct MaskBrush<'a> {
    pub rows: &'a [u64],
    pub color_index: u8,
}

impl Brush for MaskBrush<'_> {
    #[inline(always)]
    fn sample_vector<S: Simd, V: PixelVector<S>>(self, simd: S, column: usize, row: usize, _: V) -> (V::Mask, V) {
        (V::Mask::from_bitmask(simd, self.rows[row] >> column), V::splat(simd, self.color_index))
    }
}
