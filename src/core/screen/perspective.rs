//! Perspective projection of a tile map or sprite as a ground plane.

use oxcade_raster::{AffineFunction, ConvexRegion, FIXED_ONE, Texture, TileMapTexture};

use super::Screen;
use super::trace::trace_call;
use crate::math::sin_cos;
use crate::{HEIGHT, Point, Pose, Sprite, TileMap, WIDTH};

const CENTER_X: f64 = WIDTH as f64 / 2.0;

/// A camera above a ground plane. Lengths are in ground pixels, and each parameter accepts `i32` or `f32`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[must_use]
pub struct Perspective {
    camera: [f64; 2],
    height: f64,
    /// The unit vector of the view direction.
    forward: [f64; 2],
    horizon: f64,
    /// The depth at which the scale is 1.
    focal_length: f64,
    far_distance: f64,
    repeats: bool,
}

impl Perspective {
    /// Creates a camera at `height` above `x`, `y`, facing up the map, with the horizon at the screen's centre row.
    pub fn new(x: impl Into<f64>, y: impl Into<f64>, height: impl Into<f64>) -> Self {
        Self {
            camera: [x.into(), y.into()],
            height: height.into(),
            forward: [0.0, -1.0],
            horizon: f64::from(HEIGHT / 2),
            focal_length: CENTER_X,
            far_distance: f64::INFINITY,
            repeats: false,
        }
    }

    /// Sets the view direction in `degrees`: 0 is the map's +x axis and 90 is its +y axis.
    pub fn facing(self, degrees: impl Into<f64>) -> Self {
        let (sin, cos) = sin_cos(degrees.into());
        Self { forward: [cos, sin], ..self }
    }

    /// Sets the horizon to the top edge of screen row `row`, which may be off screen. Nothing is drawn above it.
    pub fn horizon(self, row: impl Into<f64>) -> Self {
        Self { horizon: row.into(), ..self }
    }

    /// Sets the horizontal field of view, clamped to 1 to 179 `degrees`. The default is 90.
    pub fn field_of_view(self, degrees: impl Into<f64>) -> Self {
        let (sin, cos) = sin_cos(degrees.into().clamp(1.0, 179.0) / 2.0);
        Self { focal_length: CENTER_X * cos / sin, ..self }
    }

    /// Sets the far clipping `distance`.
    pub fn reach(self, distance: impl Into<f64>) -> Self {
        Self { far_distance: distance.into(), ..self }
    }

    /// Tiles the ground texture infinitely.
    pub const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Projects the point at `height` above `x`, `y` to a screen position and scale. Returns `None` if it is behind
    /// the camera or beyond the far distance. Draw objects in ascending order of scale for correct occlusion.
    ///
    /// ```
    /// # use oxcade_core::prelude::*;
    /// let view = Perspective::new(0, 0, 20).facing(0);
    /// assert_eq!(view.project(80, 10, 0), Some((Point::new(180, 130), 2.0)));
    /// ```
    pub fn project(&self, x: impl Into<f64>, y: impl Into<f64>, height: impl Into<f64>) -> Option<(Point, f32)> {
        let (dx, dy) = (x.into() - self.camera[0], y.into() - self.camera[1]);
        let [cos, sin] = self.forward;
        let (depth, lateral) = (dx * cos + dy * sin, dy * cos - dx * sin);
        let zoom = self.focal_length / depth;
        let [x, y] = [CENTER_X + lateral * zoom, self.horizon + (self.height - height.into()) * zoom];
        (depth > 0.0 && depth <= self.far_distance)
            .then(|| (Point::new(x.round() as i32, y.round() as i32), zoom as f32))
    }

    /// Returns, for each ground axis, the coordinate under the centre of pixel `x`, `y` and its step per column.
    fn unproject_pixel(&self, x: f64, y: f64) -> Option<[(f64, f64); 2]> {
        let scale = self.height / (y + 0.5 - self.horizon);
        let depth = self.focal_length * scale;
        let lateral = (x + 0.5 - CENTER_X) * scale;
        let [cos, sin] = self.forward;
        let is_visible = self.height > 0.0 && depth > 0.0 && depth <= self.far_distance;
        is_visible.then_some([
            (self.camera[0] + depth * cos - lateral * sin, -sin * scale),
            (self.camera[1] + depth * sin + lateral * cos, cos * scale),
        ])
    }
}

impl Screen {
    /// Draws `map` as a ground plane, projected by the camera `view`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// static TILES: Sheet = Sheet::art(1, 1, "j");
    /// screen.map_in_perspective(&TileMap::new(&TILES, "#", "#"), Perspective::new(0, 0, 20).horizon(60).repeating());
    /// assert_eq!([screen.get_pixel(0, 59), screen.get_pixel(0, 60)], [Some(Color::INK), Some(Color::GREEN)]);
    /// ```
    #[track_caller]
    pub fn map_in_perspective(&mut self, map: &TileMap, view: Perspective) {
        trace_call!(self, "map_in_perspective", size = map.size(), view);
        if !map.bounds().is_empty() {
            self.draw_ground_plane(
                TileMapTexture(map, map.get_tile_blocks().as_tile_set()),
                map.bounds().corner(),
                map.tile_size(),
                &view,
            );
        }
    }

    /// Draws `sprite` as a ground plane, projected by the camera `view`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// static ROAD: Sprite = Sprite::art("37");
    /// screen.sprite_in_perspective(&ROAD, Perspective::new(1, 0, 1).repeating());
    /// assert_eq!([screen.get_pixel(150, 170), screen.get_pixel(170, 170)], [Some(Color::SLATE), Some(Color::WHITE)]);
    /// ```
    #[track_caller]
    pub fn sprite_in_perspective(&mut self, sprite: &Sprite, view: Perspective) {
        trace_call!(self, "sprite_in_perspective", size = sprite.size(), view);
        let Some((region, _)) = sprite.get_bitmap(Pose::UPRIGHT).get_region(None) else { return };
        self.draw_ground_plane(region, Point::ZERO, Point::new(1, 1), &view);
    }

    /// Draws `texture` with its origin at ground position `corner`. One texture unit spans `unit` ground pixels.
    fn draw_ground_plane(&mut self, texture: impl Texture, corner: Point, unit: Point, view: &Perspective) {
        let (left, top) = (-self.draw_state.offset.0 as f64, -self.draw_state.offset.1 as f64);
        let to_affine = |(start, step): (f64, f64), corner: i32, unit: i32| {
            let [origin, x_step] =
                [start - f64::from(corner), step].map(|length| length * FIXED_ONE as f64 / f64::from(unit));
            // Skip rows that exceed the fixed-point range. They would be aliasing noise in any case.
            let is_in_range = origin.abs() < (1u64 << 50) as f64 && x_step.abs() < (1u64 << 36) as f64;
            is_in_range.then(|| AffineFunction {
                origin: origin as i64,
                x_step: (x_step + 0.5f64.copysign(x_step)) as i64,
                y_step: 0,
            })
        };
        for y in self.draw_state.clip.rows.clip_range(0, HEIGHT.into()) {
            let Some([u, v]) = view.unproject_pixel(left, top + y as f64) else { continue };
            let (Some(u), Some(v)) = (to_affine(u, corner.x, unit.x), to_affine(v, corner.y, unit.y)) else { continue };
            let shape = if view.repeats {
                ConvexRegion::UNBOUNDED
            } else {
                ConvexRegion::from_texture_bounds([u, v], texture.get_fixed_size())
            };
            self.paint_texture(texture, &shape, y..y + 1, [u, v]);
        }
    }
}
