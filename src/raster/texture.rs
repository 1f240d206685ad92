//! Affine texture mapping along screen rows. Rotated sprites, textured triangles and perspective all use it, and
//! differ only in their texture coordinate functions.
//!
//! Texture coordinates are 16.16 fixed point, and wrap at the texture's edges.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u32x16};

use crate::{AffineFunction, ConvexRegion, Raster, RemapTable, TRANSPARENT, remap_pixels};

/// 1.0 in texture coordinates: one pixel of a sprite, or one cell of a tile map.
pub const FIXED_ONE: i64 = 1 << 16;
pub(crate) const LANES: usize = 16;

/// An image that can be sampled at arbitrary fixed-point coordinates.
pub trait Texture: Copy {
    /// Returns the width and height in fixed point. Both are non-zero and below 2^31.
    fn get_fixed_size(self) -> [u32; 2];

    /// Returns the texels at 16 coordinate pairs, which must all be in bounds.
    fn sample_texels<S: Simd>(self, u: u32x16<S>, v: u32x16<S>) -> [u8; LANES];
}

/// A rectangular region of a sprite.
#[derive(Clone, Copy)]
pub struct SpriteRegion<'a> {
    /// The sprite's pixels, starting at the region's top left corner.
    pub pixels: &'a [u8],
    /// The sprite's width, in pixels.
    pub pitch: u32,
    /// The region's width and height, in pixels.
    pub size: [u32; 2],
}

impl Texture for SpriteRegion<'_> {
    #[inline(always)]
    fn get_fixed_size(self) -> [u32; 2] {
        self.size.map(|length| length << 16)
    }

    #[inline(always)]
    fn sample_texels<S: Simd>(self, u: u32x16<S>, v: u32x16<S>) -> [u8; LANES] {
        gather_pixels(self.pixels, (v >> 16) * self.pitch + (u >> 16))
    }
}

#[inline(always)]
pub(crate) fn gather_pixels<S: Simd>(pixels: &[u8], indices: u32x16<S>) -> [u8; LANES] {
    let mut gathered = [0; LANES];
    for (pixel, &index) in gathered.iter_mut().zip(indices.as_array()) {
        *pixel = pixels[index as usize];
    }
    gathered
}

/// Advances a wrapping coordinate along one texture axis by a constant step, for 16 lanes at a time.
#[derive(Clone, Copy)]
struct TextureStepper<S: Simd> {
    /// The distance of 0 to 15 steps for each lane, modulo `length`.
    offsets: u32x16<S>,
    /// The distance of 16 steps, modulo `length`.
    stride: u32,
    length: u32,
}

impl<S: Simd> TextureStepper<S> {
    #[inline(always)]
    fn new(simd: S, step: i64, length: u32) -> Self {
        let mut stepper = Self { offsets: u32x16::splat(simd, 0), stride: wrap_coordinate(step, length), length };
        // Build each lane's offset by binary decomposition of its index: add 1, 2, 4 and 8 steps for the set bits.
        let lane_indices = u32x16::from_fn(simd, |lane| lane as u32);
        for bit in [1, 2, 4, 8] {
            stepper.offsets = (lane_indices & bit)
                .simd_eq(0)
                .select(stepper.offsets, stepper.advance(stepper.offsets, stepper.stride));
            let doubled = stepper.stride << 1;
            stepper.stride = doubled.min(doubled.wrapping_sub(length));
        }
        stepper
    }

    #[inline(always)]
    fn advance(self, coordinates: u32x16<S>, distance: u32) -> u32x16<S> {
        // If the sum is below `length`, the subtraction underflows to a larger value, so `min` performs the modulo.
        (coordinates + distance).min(coordinates + distance.wrapping_sub(self.length))
    }
}

#[inline(always)]
fn wrap_coordinate(coordinate: i64, length: u32) -> u32 {
    if (coordinate as u64) < u64::from(length) {
        coordinate as u32
    } else {
        coordinate.rem_euclid(length.into()) as u32
    }
}

impl<S: Simd> Raster<'_, S> {
    /// Draws the pixels of `shape` on `rows`, sampling `texture` at the coordinates that `mapping` evaluates to.
    #[inline(always)]
    pub fn paint_texture(
        &mut self,
        texture: impl Texture,
        shape: &ConvexRegion,
        rows: Range<usize>,
        mapping: [AffineFunction; 2],
        remap: Option<&RemapTable>,
    ) {
        let simd = self.simd;
        let [width, height] = texture.get_fixed_size();
        let (u_stepper, v_stepper) =
            (TextureStepper::new(simd, mapping[0].x_step, width), TextureStepper::new(simd, mapping[1].x_step, height));
        for y in rows {
            let Range { start: mut x, end } = shape.compute_row_span(y, self.clip.columns);
            if x >= end {
                continue;
            }
            let mut u = u_stepper.advance(u_stepper.offsets, wrap_coordinate(mapping[0].evaluate(x, y), width));
            let mut v = v_stepper.advance(v_stepper.offsets, wrap_coordinate(mapping[1].evaluate(x, y), height));
            while x < end {
                let pixels = u8x16::from_slice(simd, &texture.sample_texels(u, v));
                let colors = match remap {
                    Some(remap) => remap_pixels(simd, remap, pixels),
                    None => pixels,
                };
                self.blend_vector(x..end, y, pixels.simd_ne(TRANSPARENT), colors);
                u = u_stepper.advance(u, u_stepper.stride);
                v = v_stepper.advance(v, v_stepper.stride);
                x += LANES;
            }
        }
    }
}
