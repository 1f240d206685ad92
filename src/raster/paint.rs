//! Drawing of rectangular areas with a [`Brush`].
//!
//! Each loop loads a full vector of pixels, blends the selected lanes and stores the vector, so no width needs a
//! scalar remainder loop.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use crate::brush::PixelVector;
use crate::{
    Area, Brush, MAX_NARROW_WIDTH, MAX_VECTOR_WIDTH, PixelSource, Raster, Stencil, TRANSPARENT, make_identity_table,
};

impl<S: Simd> Raster<'_, S> {
    /// Draws `area` with `brush`, in vertical strips that are one vector wide.
    #[inline(always)]
    pub fn paint_area(&mut self, area: Area, brush: impl Brush) {
        let (columns, rows) = self.clip.clip_area(area);
        self.paint_strips(area, columns, rows, brush);
    }

    #[inline(always)]
    fn paint_strips(&mut self, area: Area, columns: Range<usize>, rows: Range<usize>, brush: impl Brush) {
        let mut left = columns.start;
        while left + MAX_NARROW_WIDTH < columns.end {
            self.paint_strip::<S::u8s>(area, left..columns.end, rows.clone(), brush);
            left += S::u8s::LEN;
        }
        if left < columns.end {
            self.paint_strip::<u8x16<S>>(area, left..columns.end, rows, brush);
        }
    }

    /// Draws `area` like [`Self::paint_area`], but faster if it is wide and there is no stencil. It is more code.
    #[inline(always)]
    pub fn paint_wide(&mut self, area: Area, brush: impl Brush) {
        let (mut columns, rows) = self.clip.clip_area(area);
        // A strip as wide as a cache line is a fifth faster than two of half that width.
        while self.stencil == Stencil::NONE && columns.len() >= MAX_VECTOR_WIDTH {
            self.paint_strip::<u8x64<S>>(area, columns.start..columns.start + MAX_VECTOR_WIDTH, rows.clone(), brush);
            columns.start += MAX_VECTOR_WIDTH;
        }
        self.paint_strips(area, columns, rows, brush);
    }

    /// Draws `area` with `source`. Testing for a remap here keeps that test out of the loops.
    #[inline(always)]
    pub fn paint_pixels(&mut self, area: Area, source: PixelSource) {
        match source.remap {
            None => self.paint_wide(area, PixelSource { remap: None, ..source }),
            Some(remap) => self.paint_wide(area, PixelSource { remap: Some(remap), ..source }),
        }
    }

    /// Draws an `area` at most [`MAX_NARROW_WIDTH`] wide, without the loop setup that would dominate its cost.
    #[inline(always)]
    pub fn paint_narrow(&mut self, area: Area, brush: impl Brush) {
        let (columns, rows) = self.clip.clip_area(area);
        if !columns.is_empty() {
            self.paint_strip::<u8x16<S>>(area, columns, rows, brush);
        }
    }

    /// Draws the first `V::LEN` of `columns`, on each of `rows`.
    #[inline(always)]
    fn paint_strip<V: PixelVector<S>>(
        &mut self,
        area: Area,
        columns: Range<usize>,
        rows: Range<usize>,
        brush: impl Brush,
    ) {
        let simd = self.simd;
        let stencil = self.stencil;
        let left = columns.start;
        let inside = mask_first_lanes::<S, V>(simd, columns.end - left);
        for (pixels, y) in self.pixels.rows_mut(left, rows.clone()).iter_mut().zip(rows.clone()) {
            let destination = V::from_slice(simd, &pixels[..V::LEN]);
            let (coverage, colors) =
                brush.sample_vector(simd, (left as i64 - area.x) as usize, (y as i64 - area.y) as usize, destination);
            let write_mask = apply_stencil::<S, V>(simd, stencil, inside & coverage, left, y);
            write_mask.select(colors, destination).store_slice(&mut pixels[..V::LEN]);
        }
    }

    /// Draws `area` with `brush`, magnified by the integer factor `scale` from its top left corner.
    #[inline(always)]
    pub fn paint_scaled(&mut self, area: Area, scale: i64, brush: impl Brush) {
        let simd = self.simd;
        let stencil = self.stencil;
        let lanes = S::u8s::LEN;
        let columns = self.clip.columns.clip_range(area.x, area.w * scale);
        let rows = self.clip.rows.clip_range(area.y, area.h * scale);
        if rows.is_empty() {
            return;
        }
        for left in columns.clone().step_by(lanes) {
            let inside = mask_first_lanes::<S, S::u8s>(simd, columns.end - left);
            let (column, mut column_stepper) = ScaleStepper::new(left as i64 - area.x, scale);
            let lane_sources = S::u8s::from_fn(simd, |_| column_stepper.next_offset() as u8);
            let (row, mut row_stepper) = ScaleStepper::new(rows.start as i64 - area.y, scale);
            for (pixels, y) in self.pixels.rows_mut(left, rows.clone()).iter_mut().zip(rows.clone()) {
                let transparent = S::u8s::splat(simd, TRANSPARENT);
                let (coverage, colors) =
                    brush.sample_vector(simd, column, row + row_stepper.next_offset(), transparent);
                let colors = coverage.select(colors, transparent).swizzle_dyn(lane_sources);
                let write_mask =
                    apply_stencil::<S, S::u8s>(simd, stencil, inside, left, y) & colors.simd_ne(TRANSPARENT);
                write_mask.select(colors, S::u8s::from_slice(simd, &pixels[..lanes])).store_slice(&mut pixels[..lanes]);
            }
        }
    }

    /// Writes the lanes of `colors` set in `coverage` to the start of `columns` on row `y`. Both must be pre-clipped.
    #[inline(always)]
    pub(crate) fn blend_vector<V: PixelVector<S>>(
        &mut self,
        columns: Range<usize>,
        y: usize,
        coverage: V::Mask,
        colors: V,
    ) {
        let inside = mask_first_lanes::<S, V>(self.simd, columns.end - columns.start);
        let write_mask = apply_stencil::<S, V>(self.simd, self.stencil, inside & coverage, columns.start, y);
        let pixels = self.pixels.span_mut(columns.start, y, V::LEN);
        write_mask.select(colors, V::from_slice(self.simd, pixels)).store_slice(pixels);
    }
}

#[inline(always)]
pub(crate) fn mask_first_lanes<S: Simd, V: PixelVector<S>>(simd: S, count: usize) -> V::Mask {
    V::from_slice(simd, &const { make_identity_table::<64>() }[..V::LEN]).simd_lt(count.min(V::LEN) as u8)
}

/// Returns the mask `lanes` intersected with `stencil`, for a vector that starts at `x`, `y`.
#[inline(always)]
fn apply_stencil<S: Simd, V: PixelVector<S>>(simd: S, stencil: Stencil, lanes: V::Mask, x: usize, y: usize) -> V::Mask {
    if stencil == Stencil::NONE { lanes } else { lanes & V::Mask::from_bitmask(simd, stencil.get_row_mask(x, y)) }
}

/// Maps consecutive screen pixels to source pixels at an integer scale, without a division per pixel.
struct ScaleStepper {
    source_offset: usize,
    /// The remaining number of screen pixels for the current source pixel.
    repeats: i64,
    scale: i64,
}

impl ScaleStepper {
    /// Returns the source index for the screen `offset`, and a stepper that yields offsets relative to that index.
    #[inline(always)]
    fn new(offset: i64, scale: i64) -> (usize, Self) {
        ((offset / scale) as usize, Self { source_offset: 0, repeats: scale - offset % scale, scale })
    }

    #[inline(always)]
    fn next_offset(&mut self) -> usize {
        let source_offset = self.source_offset;
        if self.repeats == 1 {
            self.source_offset += 1;
            self.repeats = self.scale;
        } else {
            self.repeats -= 1;
        }
        source_offset
    }
}
