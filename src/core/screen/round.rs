//! Circles, ellipses and rounded rectangles, all drawn as a [`RoundedShape`].

use oxcade_raster::{RoundedShape, find_circle_stamp};

use super::dispatch::dispatch_short;
use super::trace::trace_call;
use super::{Screen, on_raster};
use crate::{Color, Rect};

impl Screen {
    /// Outlines `area` with rounded corners.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.round_rect(Rect::new(0, 0, 20, 10), 3, Color::RED);
    /// assert_eq!([screen.get_pixel(3, 0), screen.get_pixel(0, 0)], [Some(Color::RED), Some(Color::INK)]);
    /// ```
    #[track_caller]
    pub fn round_rect(&mut self, area: Rect, radius: i32, color: Color) {
        trace_call!(self, "round_rect", area, radius, color);
        self.outline_rounded_shape(self.build_rounded_rect(area, radius), color);
    }

    /// Fills `area` with rounded corners.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.fill_round_rect(Rect::new(0, 0, 20, 10), 3, Color::RED);
    /// assert_eq!([screen.get_pixel(3, 3), screen.get_pixel(0, 0)], [Some(Color::RED), Some(Color::INK)]);
    /// ```
    #[track_caller]
    pub fn fill_round_rect(&mut self, area: Rect, radius: i32, color: Color) {
        trace_call!(self, "fill_round_rect", area, radius, color);
        self.fill_rounded_shape(self.build_rounded_rect(area, radius), color);
    }

    /// Outlines the circle centred on `x`, `y`. Its diameter is `2 * radius + 1` pixels.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.circle(10, 10, 4, Color::RED);
    /// assert_eq!([screen.get_pixel(14, 10), screen.get_pixel(13, 10)], [Some(Color::RED), Some(Color::INK)]);
    /// ```
    #[track_caller]
    pub fn circle(&mut self, x: i32, y: i32, radius: i32, color: Color) {
        trace_call!(self, "circle", x, y, radius, color);
        self.outline_rounded_shape(self.build_ellipse(x, y, radius, radius), color);
    }

    /// Fills the circle centred on `x`, `y`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.fill_circle(10, 10, 4, Color::RED);
    /// assert_eq!([screen.get_pixel(13, 10), screen.get_pixel(15, 10)], [Some(Color::RED), Some(Color::INK)]);
    /// ```
    #[track_caller]
    pub fn fill_circle(&mut self, x: i32, y: i32, radius: i32, color: Color) {
        trace_call!(self, "fill_circle", x, y, radius, color);
        let Some(stamp) = find_circle_stamp(radius) else { return self.fill_circle_by_spans(x, y, radius, color) };
        dispatch_short!(self.simd, simd => {
            let (center_x, center_y) = self.draw_state.world_to_screen(x, y);
            let color_index = self.draw_state.resolve_color(color);
            let (left, top) = (center_x - i64::from(radius), center_y - i64::from(radius));
            if !self.as_simd_raster(simd).try_fill_stamp(stamp, left, top, color_index) {
                self.fill_circle_by_spans(x, y, radius, color);
            }
        });
    }

    #[inline(never)]
    fn fill_circle_by_spans(&mut self, x: i32, y: i32, radius: i32, color: Color) {
        self.fill_rounded_shape(self.build_ellipse(x, y, radius, radius), color);
    }

    /// Outlines the ellipse centred on `x`, `y` with radii `rx` and `ry`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.ellipse(10, 10, 8, 3, Color::RED);
    /// assert_eq!([screen.get_pixel(18, 10), screen.get_pixel(10, 10)], [Some(Color::RED), Some(Color::INK)]);
    /// ```
    #[track_caller]
    pub fn ellipse(&mut self, x: i32, y: i32, rx: i32, ry: i32, color: Color) {
        trace_call!(self, "ellipse", x, y, rx, ry, color);
        self.outline_rounded_shape(self.build_ellipse(x, y, rx, ry), color);
    }

    /// Fills the ellipse centred on `x`, `y` with radii `rx` and `ry`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.fill_ellipse(10, 10, 8, 3, Color::RED);
    /// assert_eq!([screen.get_pixel(14, 10), screen.get_pixel(10, 14)], [Some(Color::RED), Some(Color::INK)]);
    /// ```
    #[track_caller]
    pub fn fill_ellipse(&mut self, x: i32, y: i32, rx: i32, ry: i32, color: Color) {
        trace_call!(self, "fill_ellipse", x, y, rx, ry, color);
        self.fill_rounded_shape(self.build_ellipse(x, y, rx, ry), color);
    }

    fn build_ellipse(&self, x: i32, y: i32, rx: i32, ry: i32) -> Option<RoundedShape> {
        let (x, y) = self.draw_state.world_to_screen(x, y);
        (rx >= 0 && ry >= 0).then_some(RoundedShape {
            left: x,
            top: y,
            right: x,
            bottom: y,
            rx: rx.into(),
            ry: ry.into(),
        })
    }

    fn build_rounded_rect(&self, area: Rect, radius: i32) -> Option<RoundedShape> {
        (!area.is_empty()).then(|| {
            let (x, y) = self.draw_state.world_to_screen(area.x, area.y);
            let radius = i64::from(radius.clamp(0, (area.w.min(area.h) - 1) / 2));
            let (right, bottom) = (x + i64::from(area.w) - 1 - radius, y + i64::from(area.h) - 1 - radius);
            RoundedShape { left: x + radius, top: y + radius, right, bottom, rx: radius, ry: radius }
        })
    }

    #[inline(always)]
    fn fill_rounded_shape(&mut self, shape: Option<RoundedShape>, color: Color) {
        let Some(shape) = shape else { return };
        let color_index = self.draw_state.resolve_color(color);
        on_raster!(self.fill_rounded_shape(&shape, color_index));
    }

    #[inline(always)]
    fn outline_rounded_shape(&mut self, shape: Option<RoundedShape>, color: Color) {
        let Some(shape) = shape else { return };
        let color_index = self.draw_state.resolve_color(color);
        on_raster!(self.outline_rounded_shape(&shape, color_index));
    }
}
