//! Drawing of sprites with arbitrary rotation and scale.

use oxcade_raster::{AffineFunction, ConvexRegion, FIXED_ONE, Texture};

use super::Screen;
use super::trace::trace_call;
use crate::math::sin_cos;
use crate::{Pose, Rect, Sprite};

/// Equal to the maximum sprite size, so a zoom below its reciprocal makes any sprite smaller than a pixel.
const MAX_ZOOM: f64 = 4096.0;
const MAX_PIVOT_OFFSET: f64 = 32_768.0;
/// An upper bound on the distance in pixels that a sprite extends from its position, at maximum zoom and pivot.
const MAX_EXTENT: i64 = 1 << 30;

/// A flip and scale followed by a rotation about a pivot. Each parameter accepts `i32` or `f32`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[must_use]
pub struct Transform {
    degrees: f64,
    zoom: [f64; 2],
    pivot: Option<[f64; 2]>,
    part: Option<Rect>,
}

impl Default for Transform {
    fn default() -> Self {
        Self::new()
    }
}

impl Transform {
    /// Creates the identity transform, with the pivot at the sprite's centre.
    pub const fn new() -> Self {
        Self { degrees: 0.0, zoom: [1.0; 2], pivot: None, part: None }
    }

    /// Adds a clockwise rotation by `degrees`, the same angle convention as [`cos`](crate::cos) and
    /// [`sin`](crate::sin).
    #[inline]
    pub fn rotate(self, degrees: impl Into<f64>) -> Self {
        Self { degrees: self.degrees + degrees.into(), ..self }
    }

    /// Multiplies the scale of both axes by `factor`. The effective scale is limited to 4,096.
    #[inline]
    pub fn zoom(self, factor: impl Into<f64>) -> Self {
        let factor = factor.into();
        self.stretch(factor, factor)
    }

    /// Multiplies the scale of each axis separately. A negative factor flips that axis.
    #[inline]
    pub fn stretch(self, x_factor: impl Into<f64>, y_factor: impl Into<f64>) -> Self {
        Self { zoom: [self.zoom[0] * x_factor.into(), self.zoom[1] * y_factor.into()], ..self }
    }

    /// Mirrors horizontally about the pivot if `flip` is true.
    #[inline]
    pub fn flip_x(self, flip: bool) -> Self {
        self.stretch(if flip { -1 } else { 1 }, 1)
    }

    /// Mirrors vertically about the pivot if `flip` is true.
    #[inline]
    pub fn flip_y(self, flip: bool) -> Self {
        self.stretch(1, if flip { -1 } else { 1 })
    }

    /// Sets the pivot relative to the sprite's top left corner. `2.5, 0.5` is the centre of its third pixel.
    #[inline]
    pub fn pivot(self, x: impl Into<f64>, y: impl Into<f64>) -> Self {
        Self { pivot: Some([x.into(), y.into()]), ..self }
    }

    /// Restricts drawing to `area` of the sprite. The pivot is then relative to the top left corner of `area`.
    #[inline]
    pub const fn part(self, area: Rect) -> Self {
        Self { part: Some(area), ..self }
    }

    /// Returns the mapping from screen pixels to texture coordinates in `area`, with the pivot at screen `position`.
    fn compute_texture_mapping(&self, area: Rect, position: (i64, i64)) -> Option<[AffineFunction; 2]> {
        let requested = self.part.unwrap_or(area);
        let pivot = self.pivot.unwrap_or([requested.w, requested.h].map(|length| f64::from(length) / 2.0));
        let pivot = [
            pivot[0] + f64::from(requested.x) - f64::from(area.x),
            pivot[1] + f64::from(requested.y) - f64::from(area.y),
        ];
        let is_axis_valid =
            |axis: usize| self.zoom[axis].abs() >= 1.0 / MAX_ZOOM && pivot[axis].abs() <= MAX_PIVOT_OFFSET;
        if !(is_axis_valid(0)
            && is_axis_valid(1)
            && self.degrees.is_finite()
            && position.0.abs().max(position.1.abs()) < MAX_EXTENT)
        {
            return None;
        }
        let to_fixed = |value: f64| (value * FIXED_ONE as f64 + 0.5f64.copysign(value)) as i64;
        let (sin, cos) = sin_cos(self.degrees);
        let pivot = pivot.map(to_fixed);
        // The pivot has the same subpixel offset on the screen as in the sprite, so that the identity transform is an
        // exact copy.
        let inset = pivot.map(|coordinate| FIXED_ONE / 2 - (coordinate & (FIXED_ONE - 1)));
        let map_axis = |axis: usize, direction: [f64; 2]| {
            let [x_step, y_step] = direction.map(|part| to_fixed(part / self.zoom[axis].clamp(-MAX_ZOOM, MAX_ZOOM)));
            let at_pivot = pivot[axis] + ((x_step * inset[0] + y_step * inset[1]) >> 16);
            AffineFunction { origin: at_pivot - x_step * position.0 - y_step * position.1, x_step, y_step }
        };
        Some([map_axis(0, [cos, sin]), map_axis(1, [-sin, cos])])
    }
}

/// Returns a conservative first row and row count for the region where `u` and `v` are both within `lengths`.
fn compute_row_bounds([u, v]: [AffineFunction; 2], lengths: [u32; 2]) -> (i64, i64) {
    let inverse_determinant = 1.0 / (u.x_step * v.y_step - u.y_step * v.x_step) as f64;
    let (by_u, by_v) = (-v.x_step as f64 * inverse_determinant, u.x_step as f64 * inverse_determinant);
    let (u_extent, v_extent) = (by_u * f64::from(lengths[0]), by_v * f64::from(lengths[1]));
    let top = -(by_u * u.origin as f64 + by_v * v.origin as f64) + u_extent.min(0.0) + v_extent.min(0.0);
    (i64::from(top as i32) - 1, i64::from((u_extent.abs() + v_extent.abs()) as i32) + 4)
}

impl Screen {
    /// Draws `sprite` with `transform` applied and its pivot at `x`, `y`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// static ARROW: Sprite = Sprite::art("77a");
    /// screen.sprite_transformed(&ARROW, 50, 50, Transform::new().zoom(10).rotate(45));
    /// assert_eq!([screen.get_pixel(57, 57), screen.get_pixel(57, 43)], [Some(Color::RED), Some(Color::INK)]);
    /// ```
    #[track_caller]
    pub fn sprite_transformed(&mut self, sprite: &Sprite, x: i32, y: i32, transform: Transform) {
        trace_call!(self, "sprite_transformed", size = sprite.size(), x, y, transform);
        let Some((region, area)) = sprite.get_bitmap(Pose::UPRIGHT).get_region(transform.part) else { return };
        let Some(mapping) = transform.compute_texture_mapping(area, self.draw_state.world_to_screen(x, y)) else {
            return;
        };
        let (top, height) = compute_row_bounds(mapping, region.get_fixed_size());
        let shape = ConvexRegion::from_texture_bounds(mapping, region.get_fixed_size());
        let rows = self.draw_state.clip.rows.clip_range(top, height);
        self.paint_texture(region, &shape, rows, mapping);
    }
}
