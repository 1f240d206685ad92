//! Lines and filled triangles. Each routine iterates only over the rows or columns inside the clip rectangle.

use std::hint::select_unpredictable as select;

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};

use crate::edge_stepper::EdgeStepper;
use crate::{PIXEL_COUNT, Raster, STRIDE, Stencil};

type Vertex = (i64, i64);

/// A line is short if it extends less than this on both axes.
const SHORT_RANGE: u64 = 32;
/// A line is near the screen if every coordinate is in `NEAR_MIN..NEAR_MIN + NEAR_RANGE`.
const NEAR_MIN: i64 = -96;
const NEAR_RANGE: u64 = 512;
/// With fewer than [`NEAR_RANGE`] steps, this many fractional bits round exactly like `EdgeStepper`.
const FRACTION_BITS: u32 = 20;

impl<S> Raster<'_, S> {
    /// Draws a line from `first_point` to `second_point`, including both endpoints.
    #[inline(always)]
    pub fn draw_line(&mut self, first_point: Vertex, second_point: Vertex, color_index: u8) {
        if first_point.1.abs_diff(second_point.1) > first_point.0.abs_diff(second_point.0) {
            self.draw_clipped_line::<true>(
                (first_point.1, first_point.0),
                (second_point.1, second_point.0),
                color_index,
            );
        } else {
            self.draw_clipped_line::<false>(first_point, second_point, color_index);
        }
    }

    /// Draws a line that is short and needs no clipping or stencil, and returns true. Otherwise it returns false.
    ///
    /// One branch-free loop handles all octants.
    #[inline(always)]
    pub fn try_draw_short_line(&mut self, first_point: Vertex, second_point: Vertex, color_index: u8) -> bool {
        let (dx, dy) = (second_point.0 - first_point.0, second_point.1 - first_point.1);
        let is_visible = |(x, y): Vertex| self.clip.columns.contains(x) & self.clip.rows.contains(y);
        let is_short = dx.unsigned_abs() | dy.unsigned_abs() < SHORT_RANGE && self.stencil == Stencil::NONE;
        if !(is_short && is_visible(first_point) & is_visible(second_point)) {
            return false;
        }
        let row = STRIDE as i64;
        let (major, minor, major_stride, minor_stride) =
            select(dy.unsigned_abs() > dx.unsigned_abs(), (dy, dx, row, 1), (dx, dy, 1, row));
        let (start, minor, steps) = select(major < 0, (second_point, -minor, -major), (first_point, minor, major));
        // This rounds like `EdgeStepper`, with 24 fractional bits.
        let step = ((minor.unsigned_abs() as u32) << 24).div_ceil(steps.max(1) as u32);
        // A carry out of the fraction is a minor-axis step. A slope of 1 is clamped, and still carries on every step.
        let step = step.min((1 << 24) - 1) << 8;
        let (axial_step, diagonal_step) =
            (major_stride as u16, (major_stride + select(minor < 0, -minor_stride, minor_stride)) as u16);
        let mut position = (start.1 * row + start.0) as u16;
        let mut fraction = 1u32 << 31;
        for _ in 0..steps + 1 {
            self.pixels.0[usize::from(position)] = color_index;
            let carries;
            (fraction, carries) = fraction.overflowing_add(step);
            position = position.wrapping_add(select(carries, diagonal_step, axial_step));
        }
        true
    }

    /// Draws one pixel per step along the major axis, which is the first coordinate of both endpoints.
    #[inline(always)]
    fn draw_clipped_line<const STEEP: bool>(&mut self, first_point: Vertex, second_point: Vertex, color_index: u8) {
        let (major, minor) =
            if STEEP { (self.clip.rows, self.clip.columns) } else { (self.clip.columns, self.clip.rows) };
        let (from, to) =
            if first_point.0 <= second_point.0 { (first_point, second_point) } else { (second_point, first_point) };
        let steps = major.clip_range(from.0, to.0 - from.0 + 1);
        // Relative to the clip's start, a single unsigned comparison tests whether a pixel is inside.
        let first = minor.start as usize;
        let clip_length = (minor.end - minor.start) as u64;
        let mut stepper =
            EdgeStepper::new(from.1 - minor.start, to.1 - minor.start, to.0 - from.0, steps.start as i64 - from.0);
        let positions = steps.map(|major_position| (major_position, stepper.next_position() as u64));
        // A line enters and leaves the clip rectangle at most once.
        for (major_position, minor_offset) in
            positions.skip_while(|position| position.1 >= clip_length).take_while(|position| position.1 < clip_length)
        {
            let (x, y) = if STEEP {
                (first + minor_offset as usize, major_position)
            } else {
                (major_position, first + minor_offset as usize)
            };
            if self.stencil.allows_pixel(x, y) {
                self.pixels.span_mut(x, y, 1)[0] = color_index;
            }
        }
    }
}

impl<S: Simd> Raster<'_, S> {
    /// Draws a line that is near the screen and has no stencil, and returns true. Otherwise it returns false.
    ///
    /// It computes and clips eight pixels at a time, and sends clipped ones to the padding. Its setup makes it slower
    /// than [`Raster::try_draw_short_line`].
    #[inline(always)]
    pub fn try_draw_near_line(&mut self, (x0, y0): Vertex, (x1, y1): Vertex, color_index: u8) -> bool {
        let combined_bits = (x0 - NEAR_MIN) | (y0 - NEAR_MIN) | (x1 - NEAR_MIN) | (y1 - NEAR_MIN);
        if combined_bits as u64 >= NEAR_RANGE || self.stencil != Stencil::NONE {
            return false;
        }
        // From here, each pair is the major axis and then the minor axis.
        let (columns, rows, stride) = (self.clip.columns, self.clip.rows, STRIDE as i32);
        let (one, other, clip, strides) = select(
            y0.abs_diff(y1) > x0.abs_diff(x1),
            ((y0, x0), (y1, x1), (rows, columns), (stride, 1)),
            ((x0, y0), (x1, y1), (columns, rows), (1, stride)),
        );
        let (from, to) = select(one.0 <= other.0, (one, other), (other, one));
        let slope = ((to.1.abs_diff(from.1) as u32) << FRACTION_BITS).div_ceil((to.0 - from.0).max(1) as u32) as i32;
        let half = 1 << (FRACTION_BITS - 1);
        let (slope, rounding) = select(to.1 < from.1, (-slope, half - 1), (slope, half));

        let simd = self.simd;
        let steps = i32x8::from_fn(simd, |lane| lane as i32);
        // Both coordinates are relative to the clip's start, so that one unsigned comparison tests each.
        let mut major = steps + (from.0 - clip.0.start) as i32;
        let mut minor = steps * slope + ((((from.1 - clip.1.start) as i32) << FRACTION_BITS) + rounding);
        let major_limit = (clip.0.end.min(to.0 + 1) - clip.0.start).max(0) as u32;
        let minor_limit = (clip.1.end - clip.1.start) as u32;
        let origin = (rows.start * STRIDE as i64 + columns.start) as i32;
        for _ in 0..(to.0 - from.0) as usize / 8 + 1 {
            let rounded_minor = minor >> FRACTION_BITS;
            let is_visible = major.bitcast::<u32x8<S>>().simd_lt(major_limit)
                & rounded_minor.bitcast::<u32x8<S>>().simd_lt(minor_limit);
            let indices = major * strides.0 + rounded_minor * strides.1 + origin;
            for index in is_visible.select(indices, i32x8::splat(simd, PIXEL_COUNT as i32)).to_array() {
                self.pixels.0[usize::from(index as u16)] = color_index;
            }
            major += 8;
            minor += 8 * slope;
        }
        true
    }

    /// Fills the triangle `corners`, which must be sorted by y and then by x.
    #[inline(always)]
    pub fn fill_triangle(&mut self, corners: [Vertex; 3], color_index: u8) {
        let [a, b, c] = corners.map(|corner| corner.0);
        match self.is_unclipped(a.min(b).min(c), a.max(b).max(c)) {
            true => self.fill_triangle_rows::<true>(corners, color_index),
            false => self.fill_triangle_rows::<false>(corners, color_index),
        }
    }

    #[inline(always)]
    fn fill_triangle_rows<const UNCLIPPED: bool>(&mut self, [top, middle, bottom]: [Vertex; 3], color_index: u8) {
        // If all vertices are on one row, they are sorted by x, so the first and the last bound the span.
        let middle = if top.1 == bottom.1 { bottom } else { middle };
        let upper = self.clip.rows.clip_range(top.1, middle.1 - top.1);
        let lower = self.clip.rows.clip_range(middle.1, bottom.1 - middle.1 + 1);
        let edge =
            |from: Vertex, to: Vertex, y: usize| EdgeStepper::new(from.0, to.0, to.1 - from.1, y as i64 - from.1);
        let mut major = edge(top, bottom, upper.start);
        for (mut minor, rows) in [(edge(top, middle, upper.start), upper), (edge(middle, bottom, lower.start), lower)] {
            for y in rows {
                let (major_x, minor_x) = (major.next_position(), minor.next_position());
                self.fill_span::<S::u8s, UNCLIPPED>(major_x.min(minor_x), major_x.max(minor_x), y, color_index);
            }
        }
    }
}
