//! Stamps: small images with transparent padding on every side, which are drawn without a data-dependent branch.
//!
//! A stamp is never clipped. Instead, a window of its size is moved inside the clip rectangle, and the source is
//! offset by the same distance, into the padding. Every call therefore draws the same number of whole vectors.

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, u8x16};

use crate::{MAX_NARROW_WIDTH, Raster, RemapTable, STRIDE, Stencil, TRANSPARENT, remap_pixels};

/// The distance between rows: one vector of padding, which also follows the previous row, and one of pixels.
const PITCH: usize = 2 * MAX_NARROW_WIDTH;
/// The rows are drawn in unrolled groups of this many.
const GROUP_HEIGHT: usize = 4;
/// A taller image would need too much padding.
const MAX_HEIGHT: usize = 64;

/// An image at most [`MAX_NARROW_WIDTH`] wide, with as many transparent rows above it and below it as it has rows.
#[derive(Clone, Debug, Default)]
pub struct Stamp {
    pixels: Box<[u8]>,
    /// A multiple of [`GROUP_HEIGHT`]. It is 0 for an image that cannot be a stamp.
    height: usize,
}

impl Stamp {
    /// Creates a stamp from the palette index or [`TRANSPARENT`] at each `x`, `y`. If the image is too large, the
    /// result is a stamp that is never drawn.
    pub fn from_fn(width: usize, height: usize, get_pixel: &dyn Fn(usize, usize) -> u8) -> Self {
        if width > MAX_NARROW_WIDTH || height > MAX_HEIGHT {
            return Self::default();
        }
        let padded_height = height.next_multiple_of(GROUP_HEIGHT);
        let mut pixels = vec![TRANSPARENT; (3 * padded_height + 1) * PITCH];
        for y in 0..height {
            for x in 0..width {
                pixels[(padded_height + y) * PITCH + MAX_NARROW_WIDTH + x] = get_pixel(x, y);
            }
        }
        Self { pixels: pixels.into(), height: padded_height }
    }
}

/// Each method draws `stamp` with its top left corner at `x`, `y` and returns true, or draws nothing and returns false.
/// The caller must then use a general routine.
impl<S: Simd> Raster<'_, S> {
    /// Draws the colours of `stamp`, mapped through `remap` if there is one.
    #[inline(always)]
    pub fn try_draw_stamp(&mut self, stamp: &Stamp, x: i64, y: i64, remap: Option<&RemapTable>) -> bool {
        let simd = self.simd;
        match remap {
            None => self.try_blend_stamp(
                stamp,
                x,
                y,
                #[inline(always)]
                |pixels| pixels,
            ),
            Some(&remap) => self.try_blend_stamp(
                stamp,
                x,
                y,
                #[inline(always)]
                |pixels| remap_pixels(simd, &remap, pixels),
            ),
        }
    }

    /// Draws the opaque pixels of `stamp` in the colour `color_index`.
    #[inline(always)]
    pub fn try_fill_stamp(&mut self, stamp: &Stamp, x: i64, y: i64, color_index: u8) -> bool {
        let color = u8x16::splat(self.simd, color_index);
        self.try_blend_stamp(
            stamp,
            x,
            y,
            #[inline(always)]
            |_| color,
        )
    }

    #[inline(always)]
    fn try_blend_stamp(&mut self, stamp: &Stamp, x: i64, y: i64, shade: impl Fn(u8x16<S>) -> u8x16<S>) -> bool {
        const GROUP_SPAN: usize = (GROUP_HEIGHT - 1) * STRIDE + MAX_NARROW_WIDTH;
        let (width, height) = (MAX_NARROW_WIDTH as i64, stamp.height as i64);
        let left = x.max(self.clip.columns.start).min(self.clip.columns.end - width);
        let top = y.max(self.clip.rows.start).min(self.clip.rows.end - height);
        // The window's position in the padded image.
        let (column, row) = ((left - x + width) as usize, (top - y + height) as usize);
        let fits_clip = (left - self.clip.columns.start) | (top - self.clip.rows.start) >= 0;
        if !fits_clip || column >= PITCH || row >= 2 * stamp.height || self.stencil != Stencil::NONE {
            return false;
        }
        let mut index = top as usize * STRIDE + left as usize;
        let source = &stamp.pixels[row * PITCH + column..][..stamp.height * PITCH];
        for group in source.as_chunks::<{ GROUP_HEIGHT * PITCH }>().0 {
            let start = usize::from(index as u16);
            let destination = &mut self.pixels.0[start..start + GROUP_SPAN];
            for y in 0..GROUP_HEIGHT {
                let pixels = u8x16::from_slice(self.simd, &group[y * PITCH..][..MAX_NARROW_WIDTH]);
                let destination = &mut destination[y * STRIDE..][..MAX_NARROW_WIDTH];
                // Only `TRANSPARENT` has the sign bit, which a blend instruction can test directly.
                let is_transparent = pixels.bitcast::<i8x16<S>>().simd_lt(0);
                is_transparent
                    .select(u8x16::from_slice(self.simd, destination), shade(pixels))
                    .store_slice(destination);
            }
            index += GROUP_HEIGHT * STRIDE;
        }
        true
    }
}
