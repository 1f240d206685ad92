//! Circles, ellipses and rounded rectangles, all represented as a [`RoundedShape`].

use std::ops::Range;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use crate::brush::PixelVector;
use crate::{Area, Brush, Clip, HEIGHT, MAX_NARROW_WIDTH, Raster, Stamp, TRANSPARENT, make_identity_table};

/// Returns the half-width of an ellipse at `dy` rows from its centre. `dy` must not exceed `ry`.
///
/// A pixel is inside if its centre is inside the ellipse with both radii increased by half a pixel.
const fn compute_half_width(rx: i64, ry: i64, dy: i64) -> i32 {
    let (width, height) = (((2 * rx + 1) as u128).pow(2), ((2 * ry + 1) as u128).pow(2));
    ((width * (height - ((2 * dy) as u128).pow(2)) / (4 * height)) as u64).isqrt() as i32
}

/// The sentinel half-width for a row above or below the shape.
const NO_ROW: i32 = i32::MIN;
/// Circles with a radius below this limit use the lookup table.
const TABLE_RADIUS_LIMIT: usize = 48;

/// The half-width of every row of each tabulated circle, in order of radius, delimited by [`NO_ROW`].
static CIRCLE_HALF_WIDTHS: [i32; TABLE_RADIUS_LIMIT * (TABLE_RADIUS_LIMIT + 1) + 1] = {
    let mut table = [NO_ROW; _];
    let mut radius = 0;
    while radius < TABLE_RADIUS_LIMIT {
        let middle = (radius + 1).pow(2);
        let mut dy = 0;
        while dy <= radius {
            table[middle + dy] = compute_half_width(radius as i64, radius as i64, dy as i64);
            table[middle - dy] = table[middle + dy];
            dy += 1;
        }
        radius += 1;
    }
    table
};

/// Returns the stamp of a filled circle of `radius`, if it is small enough to have one.
#[inline(always)]
pub fn find_circle_stamp(radius: i32) -> Option<&'static Stamp> {
    static STAMPS: LazyLock<[Stamp; MAX_NARROW_WIDTH / 2]> = LazyLock::new(|| {
        std::array::from_fn(|radius| {
            Stamp::from_fn(2 * radius + 1, 2 * radius + 1, &|x, y| {
                let half_width = compute_half_width(radius as i64, radius as i64, y.abs_diff(radius) as i64);
                if x.abs_diff(radius) <= half_width as usize { 0 } else { TRANSPARENT }
            })
        })
    });
    STAMPS.get(radius as usize)
}

/// A lazily initialized buffer for the half-width of every screen row, plus one row above and one below.
type HalfWidthBuffer = Option<[i32; HEIGHT + 2]>;

/// Four quarter ellipses centred on the corners of an inner rectangle. For a circle, the corners coincide.
#[allow(missing_docs)]
pub struct RoundedShape {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
    pub rx: i64,
    pub ry: i64,
}

impl RoundedShape {
    /// Returns the extent beyond the inner rectangle on each of `rows`, and on one additional row at each end.
    #[inline(always)]
    fn get_half_widths<'a>(&self, rows: Range<usize>, buffer: &'a mut HalfWidthBuffer) -> &'a [i32] {
        let above = rows.start as i64 - 1;
        let count = rows.end - rows.start + 2;
        match self.find_table_index() {
            Some(middle) if self.top == self.bottom => {
                &CIRCLE_HALF_WIDTHS[(middle + above - self.top) as usize..][..count]
            }
            _ => self.compute_half_widths(above, &mut buffer.insert([NO_ROW; _])[..count]),
        }
    }

    #[inline(never)]
    fn compute_half_widths<'a>(&self, first: i64, half_widths: &'a mut [i32]) -> &'a [i32] {
        let (width, height) = ((2 * self.rx + 1) as f64, (2 * self.ry + 1) as f64);
        let squared = height * height;
        let aspect = width / (2.0 * height);
        for (index, row) in half_widths.iter_mut().enumerate() {
            let y = first + index as i64;
            *row = match ((self.top - y).max(y - self.bottom), self.find_table_index()) {
                (..=0, _) => self.rx as i32,
                (dy, _) if dy > self.ry => NO_ROW,
                (dy, Some(middle)) => CIRCLE_HALF_WIDTHS[(middle + dy) as usize],
                // At these radii, no pixel centre is within `f64` rounding error of the edge.
                (dy, None) if self.rx.max(self.ry) < 1024 => ((squared - (4 * dy * dy) as f64).sqrt() * aspect) as i32,
                (dy, None) => compute_half_width(self.rx, self.ry, dy),
            };
        }
        half_widths
    }

    /// Returns the index of the corner circle's centre row in [`CIRCLE_HALF_WIDTHS`], if it is tabulated.
    #[inline(always)]
    fn find_table_index(&self) -> Option<i64> {
        (self.rx == self.ry && self.rx < TABLE_RADIUS_LIMIT as i64).then(|| (self.rx + 1) * (self.rx + 1))
    }

    #[inline(always)]
    fn get_visible_rows(&self, clip: Clip) -> Option<Range<usize>> {
        let rows = clip.rows.clip_range(self.top - self.ry, self.bottom - self.top + 2 * self.ry + 1);
        (!rows.is_empty()).then_some(rows)
    }
}

/// A brush for a shape that fits in one vector. It covers a lane if its distance from both sides is sufficient.
#[derive(Clone, Copy)]
struct RoundedShapeBrush<'a> {
    half_widths: &'a [i32],
    rx: u8,
    width: u8,
    color_index: u8,
}

impl Brush for RoundedShapeBrush<'_> {
    #[inline(always)]
    fn sample_vector<S: Simd, V: PixelVector<S>>(self, simd: S, column: usize, row: usize, _: V) -> (V::Mask, V) {
        let from_left = V::from_slice(simd, &const { make_identity_table::<64>() }[..V::LEN]) + column as u8;
        let from_sides = from_left.min(V::splat(simd, self.width - 1) - from_left);
        (from_sides.simd_ge(self.rx - self.half_widths[row] as u8), V::splat(simd, self.color_index))
    }
}

impl<S: Simd> Raster<'_, S> {
    /// Fills `shape`.
    #[inline(always)]
    pub fn fill_rounded_shape(&mut self, shape: &RoundedShape, color_index: u8) {
        let Some(rows) = shape.get_visible_rows(self.clip) else { return };
        let mut buffer = None;
        let width = shape.right - shape.left + 2 * shape.rx + 1;
        let half_widths = &shape.get_half_widths(rows.clone(), &mut buffer)[1..];
        if width <= MAX_NARROW_WIDTH as i64 {
            let area = Area { x: shape.left - shape.rx, y: rows.start as i64, w: width, h: rows.len() as i64 };
            return self.paint_narrow(
                area,
                RoundedShapeBrush { half_widths, rx: shape.rx as u8, width: width as u8, color_index },
            );
        }
        match self.is_unclipped(shape.left - shape.rx, shape.right + shape.rx) {
            true => self.fill_rows::<true>(shape, rows, half_widths, color_index),
            false => self.fill_rows::<false>(shape, rows, half_widths, color_index),
        }
    }

    #[inline(always)]
    fn fill_rows<const UNCLIPPED: bool>(
        &mut self,
        shape: &RoundedShape,
        rows: Range<usize>,
        half_widths: &[i32],
        color_index: u8,
    ) {
        let RoundedShape { left, right, .. } = *shape;
        for (y, &half_width) in rows.zip(half_widths) {
            self.fill_span::<S::u8s, UNCLIPPED>(
                left - i64::from(half_width),
                right + i64::from(half_width),
                y,
                color_index,
            );
        }
    }

    /// Draws the pixels of `shape` that have a 4-connected neighbour outside it.
    #[inline(always)]
    pub fn outline_rounded_shape(&mut self, shape: &RoundedShape, color_index: u8) {
        let Some(rows) = shape.get_visible_rows(self.clip) else { return };
        let mut buffer = None;
        let half_widths = shape.get_half_widths(rows.clone(), &mut buffer);
        match self.is_unclipped(shape.left - shape.rx, shape.right + shape.rx) {
            true => self.outline_rows::<true>(shape, rows, half_widths, color_index),
            false => self.outline_rows::<false>(shape, rows, half_widths, color_index),
        }
    }

    #[inline(always)]
    fn outline_rows<const UNCLIPPED: bool>(
        &mut self,
        shape: &RoundedShape,
        rows: Range<usize>,
        half_widths: &[i32],
        color_index: u8,
    ) {
        let RoundedShape { left, right, .. } = *shape;
        for (y, &[above, half_width, below]) in rows.zip(half_widths.array_windows()) {
            let (left, right) = (left - i64::from(half_width), right + i64::from(half_width));
            let overhang = i64::from(half_width) - i64::from(above.min(below));
            if overhang <= 1 {
                self.set_row_pixel::<UNCLIPPED>(left, y, color_index);
                self.set_row_pixel::<UNCLIPPED>(right, y, color_index);
            } else if 2 * overhang > right - left {
                self.fill_span::<u8x16<S>, UNCLIPPED>(left, right, y, color_index);
            } else {
                self.fill_span::<u8x16<S>, UNCLIPPED>(left, left + overhang - 1, y, color_index);
                self.fill_span::<u8x16<S>, UNCLIPPED>(right - overhang + 1, right, y, color_index);
            }
        }
    }
}
