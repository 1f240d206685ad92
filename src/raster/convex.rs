//! Scan conversion of convex regions with straight edges.
//!
//! Each edge is the constraint that an integer affine function is non-negative. It is solved in floating point, but
//! the result is exact: the edge is offset outwards by 0.5, which far exceeds the rounding error within the screen.

use std::ops::Range;

use crate::Interval;

/// The integer function `origin + x_step * x + y_step * y`. Both steps must be below 2^36 in magnitude.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct AffineFunction {
    pub origin: i64,
    pub x_step: i64,
    pub y_step: i64,
}

impl AffineFunction {
    #[inline(always)]
    pub(crate) fn evaluate(self, x: usize, y: usize) -> i64 {
        self.origin + self.x_step * x as i64 + self.y_step * y as i64
    }

    /// Returns the line on which the function equals `value`, with an error below 1. `x_step` is biased so that it is
    /// never 0 and the line crosses every row.
    #[inline(always)]
    fn solve_edge(self, value: f64) -> Edge {
        let inverse_step = 1.0 / (self.x_step as f64 + 1.0 / 4096.0);
        Edge {
            x_intercept: (value - self.origin as f64) * inverse_step + 0.5,
            slope: -(self.y_step as f64) * inverse_step,
        }
    }
}

/// The line `x = x_intercept + slope * y`, biased so that rounding `x` gives the first pixel on its right.
#[derive(Clone, Copy)]
struct Edge {
    x_intercept: f64,
    slope: f64,
}

/// The region to the right of both `left_edges` and to the left of both `right_edges`.
pub struct ConvexRegion {
    left_edges: [Edge; 2],
    right_edges: [Edge; 2],
}

impl ConvexRegion {
    /// The region that contains every pixel.
    pub const UNBOUNDED: ConvexRegion = ConvexRegion {
        left_edges: [Edge { x_intercept: f64::NEG_INFINITY, slope: 0.0 }; 2],
        right_edges: [Edge { x_intercept: f64::INFINITY, slope: 0.0 }; 2],
    };

    /// Returns the region in which each of `functions` is in `0..length`, for the corresponding one of `lengths`.
    #[inline(always)]
    pub fn from_texture_bounds(functions: [AffineFunction; 2], lengths: [u32; 2]) -> Self {
        let sides = [0, 1].map(|axis| {
            let (low, high) =
                (functions[axis].solve_edge(-0.5), functions[axis].solve_edge(f64::from(lengths[axis]) - 0.5));
            std::hint::select_unpredictable(functions[axis].x_step >= 0, (low, high), (high, low))
        });
        Self { left_edges: sides.map(|side| side.0), right_edges: sides.map(|side| side.1) }
    }

    /// Returns the region in which all three edge `functions` are non-negative. A triangle has at most two per side.
    #[inline(always)]
    pub fn from_triangle_edges(functions: [AffineFunction; 3]) -> Self {
        let mut shape = Self::UNBOUNDED;
        for function in functions {
            let side = if function.x_step >= 0 { &mut shape.left_edges } else { &mut shape.right_edges };
            *side = [side[1], function.solve_edge(-0.5)];
        }
        shape
    }

    /// Returns the part of `columns` that is inside the region on row `y`.
    #[inline(always)]
    pub(crate) fn compute_row_span(&self, y: usize, columns: Interval) -> Range<usize> {
        // `f64::max` and `f64::min` are slower because they handle NaN, which cannot occur here.
        let max = |a: f64, b: f64| if a > b { a } else { b };
        let min = |a: f64, b: f64| if a < b { a } else { b };
        let edge_x = |edge: Edge| edge.x_intercept + edge.slope * f64::from(y as i32);
        let (start, end) = (columns.start as f64, columns.end as f64);
        let left = min(max(max(edge_x(self.left_edges[0]), edge_x(self.left_edges[1])), start), end);
        let right = max(min(min(edge_x(self.right_edges[0]), edge_x(self.right_edges[1])), end), start);
        // Adding 2^52 leaves the rounded integer in the low mantissa bits, which is faster than a saturating cast.
        let round_to_index = |coordinate: f64| usize::from((coordinate + (1u64 << 52) as f64).to_bits() as u16);
        round_to_index(left)..round_to_index(right)
    }
}
