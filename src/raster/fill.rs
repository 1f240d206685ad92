//! Solid rectangles and spans. Two overlapping stores fill any width up to twice the store size, without a load.

use std::hint::select_unpredictable as select;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use crate::brush::PixelVector;
use crate::paint::mask_first_lanes;
use crate::{Area, Interval, PixelSource, Raster, STRIDE, SolidBrush, Stencil};

impl<S> Raster<'_, S> {
    /// Sets the pixel at `x`, `y`, unless the clip rectangle or the stencil excludes it.
    #[inline(always)]
    pub fn set_pixel(&mut self, x: i64, y: i64, color_index: u8) {
        let (column, row) = (x as usize, y as usize);
        let is_visible =
            self.clip.columns.contains(x) & self.clip.rows.contains(y) & self.stencil.allows_pixel(column, row);
        // Redirect a clipped pixel to the padding. A branch would often be mispredicted for particles near the edge.
        let index = std::hint::select_unpredictable(
            is_visible,
            row.wrapping_mul(STRIDE).wrapping_add(column),
            crate::PIXEL_COUNT,
        );
        self.pixels.0[usize::from(index as u16)] = color_index;
    }

    /// Returns whether the columns `left..=right` are inside the clip rectangle and no stencil is active.
    #[inline(always)]
    pub(crate) fn is_unclipped(&self, left: i64, right: i64) -> bool {
        self.clip.columns.contains(left) & self.clip.columns.contains(right) & (self.stencil == Stencil::NONE)
    }

    /// Sets the pixel at column `x` of row `y`. The row must be inside the clip rectangle.
    #[inline(always)]
    pub(crate) fn set_row_pixel<const UNCLIPPED: bool>(&mut self, x: i64, y: usize, color_index: u8) {
        if UNCLIPPED || self.clip.columns.contains(x) && self.stencil.allows_pixel(x as usize, y) {
            self.pixels.span_mut(x as usize, y, 1)[0] = color_index;
        }
    }

    /// Fills `area`, which must be at most [`MAX_NARROW_WIDTH`](crate::MAX_NARROW_WIDTH) wide. Ignores the stencil.
    #[inline(always)]
    pub fn fill_narrow(&mut self, area: Area, color_index: u8) {
        let (columns, rows) = self.clip.clip_area(area);
        match columns.len() {
            8.. => self.store_at_both_ends([color_index; 8], columns, rows),
            4.. => self.store_at_both_ends([color_index; 4], columns, rows),
            2.. => self.store_at_both_ends([color_index; 2], columns, rows),
            1 => self.store_at_both_ends([color_index], columns, rows),
            0 => {}
        }
    }

    /// Stores `colors` at the start and at the end of `columns`, on each of `rows`.
    #[inline(always)]
    fn store_at_both_ends<const N: usize>(&mut self, colors: [u8; N], columns: Range<usize>, rows: Range<usize>) {
        let last = (columns.len() - N).min(STRIDE - N);
        let rows = self.pixels.rows_mut(columns.start, rows);
        if last == 0 {
            for row in rows {
                row[..N].copy_from_slice(&colors);
            }
            return;
        }
        for row in rows {
            row[..N].copy_from_slice(&colors);
            row[last..][..N].copy_from_slice(&colors);
        }
    }

    /// Copies `source`, which must have no transparent pixels, to `area`. Ignores the stencil and the remap.
    #[inline(always)]
    pub fn copy_opaque(&mut self, area: Area, source: PixelSource) {
        let (columns, rows) = self.clip.clip_area(area);
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let (left, top) = ((columns.start as i64 - area.x) as usize, (rows.start as i64 - area.y) as usize);
        let source_pixels = &source.pixels[top * source.pitch + left..];
        let destination = self.pixels.rows_mut(columns.start, rows);
        if columns.len() == STRIDE && source.pitch == STRIDE {
            let destination = destination.as_flattened_mut();
            destination.copy_from_slice(&source_pixels[..destination.len()]);
        } else {
            for (destination, source_pixels) in destination.iter_mut().zip(source_pixels.chunks(source.pitch)) {
                destination[..columns.len()].copy_from_slice(&source_pixels[..columns.len()]);
            }
        }
    }
}

impl<S: Simd> Raster<'_, S> {
    /// Fills `area`, of any width, with `color_index`.
    #[inline(always)]
    pub fn fill_rect(&mut self, area: Area, color_index: u8) {
        let (columns, rows) = self.clip.clip_area(area);
        match columns.len() {
            _ if self.stencil != Stencil::NONE => self.paint_area(area, SolidBrush(color_index)),
            65.. => {
                for row in self.pixels.rows_mut(columns.start, rows) {
                    fill_row(&mut row[..columns.len()], S::u8s::splat(self.simd, color_index));
                }
            }
            32.. => self.store_at_both_ends(u8x32::splat(self.simd, color_index).to_array(), columns, rows),
            16.. => self.store_at_both_ends(u8x16::splat(self.simd, color_index).to_array(), columns, rows),
            _ => self.paint_narrow(area, SolidBrush(color_index)),
        }
    }

    /// Fills the columns `left..=right` of row `y`. The row must be inside the clip rectangle.
    ///
    /// `UNCLIPPED` asserts that [`Raster::is_unclipped`] is true for the span, which halves the cost.
    #[inline(always)]
    pub(crate) fn fill_span<V: PixelVector<S>, const UNCLIPPED: bool>(
        &mut self,
        left: i64,
        right: i64,
        y: usize,
        color_index: u8,
    ) {
        let Interval { start, end } = self.clip.columns;
        let (mut x, end) = if UNCLIPPED { (left, right + 1) } else { (left.max(start), (right + 1).min(end)) };
        let colors = V::splat(self.simd, color_index);
        let lanes = V::LEN as i64;
        if !UNCLIPPED && self.stencil != Stencil::NONE {
            while x < end {
                self.blend_vector(x as usize..end as usize, y, V::Mask::splat(self.simd, true), colors);
                x += lanes;
            }
        } else if end - x >= lanes {
            colors.store_slice(self.pixels.span_mut((end - lanes) as usize, y, V::LEN));
            loop {
                colors.store_slice(self.pixels.span_mut(x as usize, y, V::LEN));
                x += lanes;
                if x >= end - lanes {
                    break;
                }
            }
        } else if UNCLIPPED || x < end {
            let pixels = self.pixels.span_mut(x as usize, y, V::LEN);
            let inside = mask_first_lanes::<S, V>(self.simd, (end - x) as usize);
            inside.select(colors, V::from_slice(self.simd, pixels)).store_slice(pixels);
        }
    }

    /// Outlines `area`, which must not be empty.
    #[inline(always)]
    pub fn outline_rect(&mut self, area: Area, color_index: u8) {
        let (right, bottom) = (area.x + area.w - 1, area.y + area.h - 1);
        for y in [area.y, bottom] {
            if self.clip.rows.contains(y) {
                self.fill_span::<u8x16<S>, false>(area.x, right, y as usize, color_index);
            }
        }
        let rows = self.clip.rows.clip_range(area.y + 1, area.h - 2);
        // If one side is clipped, draw the other side twice instead of branching.
        let is_column_visible = |x| self.clip.columns.contains(x);
        let (left, right) =
            (select(is_column_visible(area.x), area.x, right), select(is_column_visible(right), right, area.x));
        if self.stencil != Stencil::NONE {
            for y in rows {
                self.set_row_pixel::<false>(left, y, color_index);
                self.set_row_pixel::<false>(right, y, color_index);
            }
        } else if is_column_visible(left) {
            self.store_at_both_ends([color_index], left as usize..right as usize + 1, rows);
        }
    }
}

/// Fills `row` with `colors`. `row` must be at least one vector long.
#[inline(always)]
fn fill_row<S: Simd, V: PixelVector<S>>(row: &mut [u8], colors: V) {
    let last = row.len() - V::LEN;
    for chunk in row.chunks_exact_mut(V::LEN) {
        colors.store_slice(chunk);
    }
    colors.store_slice(&mut row[last..]);
}
