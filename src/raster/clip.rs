//! Clip rectangles and stencil patterns, which restrict the pixels that a call can write.

use std::ops::Range;

use crate::{HEIGHT, STRIDE};

/// A rectangle in screen coordinates. It may extend far outside the screen.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Area {
    pub x: i64,
    pub y: i64,
    pub w: i64,
    pub h: i64,
}

/// The clip rectangle. It is always within the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Clip {
    pub columns: Interval,
    pub rows: Interval,
}

impl Clip {
    /// The whole screen.
    pub const SCREEN: Clip =
        Clip { columns: Interval { start: 0, end: STRIDE as i64 }, rows: Interval { start: 0, end: HEIGHT as i64 } };

    /// Returns the column and row ranges of `area` that are inside the clip rectangle.
    #[inline(always)]
    pub fn clip_area(self, area: Area) -> (Range<usize>, Range<usize>) {
        (self.columns.clip_range(area.x, area.w), self.rows.clip_range(area.y, area.h))
    }
}

/// A half-open range of screen columns or rows.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Interval {
    pub start: i64,
    pub end: i64,
}

impl Interval {
    /// Returns the intersection with `start..start + length`.
    #[inline(always)]
    pub fn intersect(self, start: i64, length: i64) -> Interval {
        let first = start.max(self.start).min(self.end);
        Interval { start: first, end: (start + length).min(self.end).max(first) }
    }

    /// Returns the intersection with `start..start + length` as an index range.
    #[inline(always)]
    pub fn clip_range(self, start: i64, length: i64) -> Range<usize> {
        let clipped = self.intersect(start, length);
        clipped.start as usize..clipped.end as usize
    }

    #[inline(always)]
    pub(crate) fn contains(self, coordinate: i64) -> bool {
        ((coordinate - self.start) as u64) < (self.end - self.start) as u64
    }
}

/// A 4x4 pattern with its top left pixel in bit 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stencil(u16);

impl Stencil {
    /// The pattern that masks no pixels.
    pub const NONE: Stencil = Stencil(u16::MAX);

    /// Returns the stencil that allows only the pixels set in both `self` and `pattern`.
    #[inline]
    pub fn intersect(self, pattern: u16) -> Stencil {
        Stencil(self.0 & pattern)
    }

    /// Returns one stencil bit for each of the 64 pixels of `row` starting at `column`.
    #[inline(always)]
    pub(crate) fn get_row_mask(self, column: usize, row: usize) -> u64 {
        let row_bits = u64::from(self.0 >> (row % 4 * 4) & 0xf);
        (row_bits * 0x1111_1111_1111_1111).rotate_right(column as u32 % 4)
    }

    #[inline(always)]
    pub(crate) fn allows_pixel(self, column: usize, row: usize) -> bool {
        if self == Self::NONE {
            return true;
        }
        std::hint::cold_path();
        self.0 >> (row % 4 * 4 + column % 4) & 1 != 0
    }
}
