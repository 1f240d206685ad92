//! Framebuffer readback for hosts and tests: palette indices, a hash, and RGBA conversion.

use fearless_simd::prelude::*;
use oxcade_raster::{MAX_VECTOR_WIDTH, RemapTable, remap_pixels};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::dispatch::dispatch_level;
use super::draw_state::IDENTITY_REMAP;
use super::{PIXEL_COUNT, Screen};
use crate::Color;

impl Screen {
    /// Returns the palette index of each pixel, in row-major order.
    #[doc(hidden)]
    pub fn indices(&self) -> &[u8] {
        &self.pixels.0[..PIXEL_COUNT]
    }

    /// Returns a hash of the pixels and the palette. It is stable across platforms and releases.
    #[doc(hidden)]
    pub fn hash(&self) -> u64 {
        let colors: [[u8; 3]; Color::COUNT] = std::array::from_fn(|index| self.palette.rgb(Color::new(index as u8)));
        xxh3_64_with_seed(self.indices(), xxh3_64(colors.as_flattened()))
    }

    /// Writes each pixel as opaque RGBA8 to `out`, stopping at the last complete pixel that fits.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// let mut rgba = [0; 4];
    /// screen.clear(Color::GOLD);
    /// screen.write_rgba(&mut rgba);
    /// assert_eq!(rgba, [0xff, 0xc8, 0x3d, 0xff]);
    /// ```
    #[doc(hidden)]
    pub fn write_rgba(&self, out: &mut [u8]) {
        let channel = |channel: usize| IDENTITY_REMAP.map(|index| self.palette.rgb(Color::new(index))[channel]);
        let channels = [0, 1, 2].map(channel);
        let count = PIXEL_COUNT.min(out.len() / 4);
        // Stores that cross cache lines are slow, so convert the pixels before the first aligned line separately.
        let unaligned_count = (out.as_ptr().align_offset(64) / 4).min(count);
        for part in [0..unaligned_count, unaligned_count..count] {
            let (indices, out) = (&self.pixels.0[part.start..], &mut out[part.start * 4..part.end * 4]);
            dispatch_level!(self.simd, simd => expand_to_rgba(simd, channels, indices, out));
        }
    }
}

/// Converts `indices` to RGBA in `out`. `indices` must have at least one vector of padding at its end.
#[inline(always)]
fn expand_to_rgba<S: Simd>(simd: S, channels: [RemapTable; 3], indices: &[u8], out: &mut [u8]) {
    let lanes = S::u8s::LEN;
    let mut scratch = [0; 4 * MAX_VECTOR_WIDTH];
    for (out, indices) in out.chunks_mut(4 * lanes).zip(indices.chunks_exact(lanes)) {
        if out.len() == 4 * lanes {
            expand_vector(simd, &channels, indices, out);
        } else {
            expand_vector(simd, &channels, indices, &mut scratch);
            out.copy_from_slice(&scratch[..out.len()]);
        }
    }
}

#[inline(always)]
fn expand_vector<S: Simd>(simd: S, [reds, greens, blues]: &[RemapTable; 3], indices: &[u8], out: &mut [u8]) {
    let indices = S::u8s::from_slice(simd, indices);
    let red_blue = remap_pixels(simd, reds, indices).interleave(remap_pixels(simd, blues, indices));
    let green_alpha = remap_pixels(simd, greens, indices).interleave(u8::MAX);
    let (low, high) = (red_blue.0.interleave(green_alpha.0), red_blue.1.interleave(green_alpha.1));
    for (rgba, out) in [low.0, low.1, high.0, high.1].iter().zip(out.chunks_exact_mut(S::u8s::LEN)) {
        rgba.store_slice(out);
    }
}
