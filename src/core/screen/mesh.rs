//! Texture-mapped triangles.

use oxcade_raster::{AffineFunction, ConvexRegion, FIXED_ONE, Texture};

use super::Screen;
use super::trace::trace_call;
use crate::{Point, Pose, Sprite};

/// Texture coordinates are inset by this amount, so that rounding never samples a texel outside their bounds.
const TEXTURE_INSET: i128 = FIXED_ONE as i128 / 64;

/// The signed area of the triangle formed by an edge and a pixel centre, times 4 so that it is an integer.
#[derive(Clone, Copy)]
struct EdgeFunction {
    origin: i128,
    x_step: i128,
    y_step: i128,
}

impl EdgeFunction {
    fn new(from: (i64, i64), to: (i64, i64)) -> Self {
        let (dx, dy) = (i128::from(to.0 - from.0), i128::from(to.1 - from.1));
        let origin = dx * i128::from(1 - 2 * from.1) - dy * i128::from(1 - 2 * from.0);
        Self { origin, x_step: -2 * dy, y_step: 2 * dx }
    }

    /// Returns a function that is non-negative inside. A pixel exactly on an edge belongs to the triangle on its right.
    fn to_affine(self) -> AffineFunction {
        // Clamping is safe: an edge at this distance cannot cross the screen.
        let origin = self.origin.clamp(-1 << 50, 1 << 50) as i64 - i64::from(self.x_step < 0);
        AffineFunction { origin, x_step: self.x_step as i64, y_step: self.y_step as i64 }
    }
}

/// Interpolates one axis of the vertices' texture `coordinates` by barycentric `weights`, which sum to `total`.
fn interpolate_axis(weights: [EdgeFunction; 3], total: i128, coordinates: [i32; 3], length: u32) -> AffineFunction {
    let (low, high) = (
        coordinates[0].min(coordinates[1]).min(coordinates[2]),
        coordinates[0].max(coordinates[1]).max(coordinates[2]),
    );
    let coordinates = coordinates.map(|coordinate| {
        let inset = if coordinate == low { TEXTURE_INSET } else { -TEXTURE_INSET * i128::from(coordinate == high) };
        i128::from(coordinate) * i128::from(FIXED_ONE) + inset
    });
    let interpolate = |coefficient: fn(EdgeFunction) -> i128| {
        let sum: i128 = (0..3).map(|corner| coefficient(weights[corner]) * coordinates[corner]).sum();
        (sum + total / 2).div_euclid(total).rem_euclid(length.into()) as i64
    };
    AffineFunction {
        origin: interpolate(|weight| weight.origin),
        x_step: interpolate(|weight| weight.x_step),
        y_step: interpolate(|weight| weight.y_step),
    }
}

impl Screen {
    /// Fills the triangle `corners` with `sprite`, using `from` as texture coordinates. The texture repeats beyond
    /// its edges.
    ///
    /// Coordinates refer to pixel corners, so triangles that share an edge have no overlap and no gap.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// static STRIPES: Sprite = Sprite::art("a7");
    /// screen.textured_triangle(&STRIPES, [(0, 0), (40, 0), (0, 40)], [(0, 0), (4, 0), (0, 1)]);
    /// assert_eq!([screen.get_pixel(15, 1), screen.get_pixel(25, 1)], [Some(Color::WHITE), Some(Color::RED)]);
    /// ```
    #[track_caller]
    pub fn textured_triangle(&mut self, sprite: &Sprite, corners: [impl Into<Point>; 3], from: [impl Into<Point>; 3]) {
        let (corners, from) = (corners.map(Into::into), from.map(Into::into));
        trace_call!(self, "textured_triangle", size = sprite.size(), corners, from);
        self.rasterize_textured_triangle(sprite, corners, from);
    }

    fn rasterize_textured_triangle(&mut self, sprite: &Sprite, corners: [Point; 3], mut from: [Point; 3]) {
        let [a, b, c] = corners.map(|corner| self.draw_state.world_to_screen(corner.x, corner.y));
        let (left, top) = (a.0.min(b.0).min(c.0), a.1.min(b.1).min(c.1));
        let columns = self.draw_state.clip.columns.clip_range(left, a.0.max(b.0).max(c.0) - left);
        let rows = self.draw_state.clip.rows.clip_range(top, a.1.max(b.1).max(c.1) - top);
        let doubled_area =
            i128::from(b.0 - a.0) * i128::from(c.1 - a.1) - i128::from(b.1 - a.1) * i128::from(c.0 - a.0);
        let Some((region, _)) = sprite.get_bitmap(Pose::UPRIGHT).get_region(None) else { return };
        if columns.is_empty() || rows.is_empty() || doubled_area == 0 {
            return;
        }
        let (b, c) = if doubled_area > 0 { (b, c) } else { (c, b) };
        if doubled_area < 0 {
            from.swap(1, 2);
        }
        let weights = [EdgeFunction::new(b, c), EdgeFunction::new(c, a), EdgeFunction::new(a, b)];
        let [width, height] = region.get_fixed_size();
        let mapping = [
            interpolate_axis(weights, 2 * doubled_area.abs(), from.map(|point| point.x), width),
            interpolate_axis(weights, 2 * doubled_area.abs(), from.map(|point| point.y), height),
        ];
        let shape = ConvexRegion::from_triangle_edges(weights.map(EdgeFunction::to_affine));
        self.paint_texture(region, &shape, rows, mapping);
    }
}
