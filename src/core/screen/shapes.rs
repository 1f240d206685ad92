//! Lines, rectangles and triangles.

use oxcade_raster::Area;

use super::dispatch::dispatch_short;
use super::trace::trace_call;
use super::{Screen, on_raster};
use crate::{Color, Point, Rect};

impl Screen {
    /// Draws a line from `x0`, `y0` to `x1`, `y1`, including both endpoints.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.line(0, 0, 8, 4, Color::RED);
    /// assert_eq!([screen.get_pixel(4, 2), screen.get_pixel(4, 3)], [Some(Color::RED), Some(Color::INK)]);
    /// ```
    #[track_caller]
    pub fn line(&mut self, x0: i32, y0: i32, x1: i32, y1: i32, color: Color) {
        trace_call!(self, "line", x0, y0, x1, y1, color);
        self.rasterize_line(x0, y0, x1, y1, color);
    }

    fn rasterize_line(&mut self, x0: i32, y0: i32, x1: i32, y1: i32, color: Color) {
        let start = self.draw_state.world_to_screen(x0, y0);
        let end = self.draw_state.world_to_screen(x1, y1);
        let color_index = self.draw_state.resolve_color(color);
        if !self.as_scalar_raster().try_draw_short_line(start, end, color_index) {
            self.draw_long_line(start, end, color_index);
        }
    }

    /// Draws a line of any length. It is slower than `try_draw_short_line` only for a short one.
    #[inline(never)]
    fn draw_long_line(&mut self, start: (i64, i64), end: (i64, i64), color_index: u8) {
        let (w, h) = (start.0.abs_diff(end.0) as i64 + 1, start.1.abs_diff(end.1) as i64 + 1);
        if w.min(h) == 1 {
            return self.fill_area(Area { x: start.0.min(end.0), y: start.1.min(end.1), w, h }, color_index);
        }
        dispatch_short!(self.simd, simd => {
            if !self.as_simd_raster(simd).try_draw_near_line(start, end, color_index) {
                self.draw_general_line(start, end, color_index);
            }
        });
    }

    #[inline(never)]
    fn draw_general_line(&mut self, start: (i64, i64), end: (i64, i64), color_index: u8) {
        self.as_scalar_raster().draw_line(start, end, color_index);
    }

    /// Draws a 1-pixel outline inside the bounds of `area`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.rect(Rect::new(0, 0, 8, 8), Color::RED);
    /// assert_eq!([screen.get_pixel(7, 7), screen.get_pixel(6, 6)], [Some(Color::RED), Some(Color::INK)]);
    /// ```
    #[track_caller]
    pub fn rect(&mut self, area: Rect, color: Color) {
        trace_call!(self, "rect", area, color);
        let area = self.to_screen_area(area);
        let color_index = self.draw_state.resolve_color(color);
        if area.w > 0 && area.h > 0 {
            on_raster!(self.outline_rect(area, color_index));
        }
    }

    /// Fills `area` with `color`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.fill_rect(Rect::new(0, 0, 8, 8), Color::RED);
    /// assert_eq!([screen.get_pixel(7, 7), screen.get_pixel(8, 7)], [Some(Color::RED), Some(Color::INK)]);
    /// ```
    #[track_caller]
    pub fn fill_rect(&mut self, area: Rect, color: Color) {
        trace_call!(self, "fill_rect", area, color);
        self.fill_area(self.to_screen_area(area), self.draw_state.resolve_color(color));
    }

    /// Outlines the triangle with vertices `a`, `b` and `c`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.triangle((0, 0), (8, 0), (0, 8), Color::RED);
    /// assert_eq!([screen.get_pixel(4, 4), screen.get_pixel(2, 2)], [Some(Color::RED), Some(Color::INK)]);
    /// ```
    #[track_caller]
    pub fn triangle(&mut self, a: impl Into<Point>, b: impl Into<Point>, c: impl Into<Point>, color: Color) {
        let (a, b, c) = (a.into(), b.into(), c.into());
        trace_call!(self, "triangle", a, b, c, color);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            self.rasterize_line(from.x, from.y, to.x, to.y, color);
        }
    }

    /// Fills the triangle with vertices `a`, `b` and `c`.
    ///
    /// ```
    /// # use oxcade_core::prelude::*; let mut screen = Screen::new();
    /// screen.fill_triangle((0, 0), (8, 0), (0, 8), Color::RED);
    /// assert_eq!([screen.get_pixel(2, 2), screen.get_pixel(5, 5)], [Some(Color::RED), Some(Color::INK)]);
    /// ```
    #[track_caller]
    pub fn fill_triangle(&mut self, a: impl Into<Point>, b: impl Into<Point>, c: impl Into<Point>, color: Color) {
        let (a, b, c) = (a.into(), b.into(), c.into());
        trace_call!(self, "fill_triangle", a, b, c, color);
        self.rasterize_triangle([a, b, c], color);
    }

    fn rasterize_triangle(&mut self, [a, b, c]: [Point; 3], color: Color) {
        let sort_pair = |a: Point, b: Point| std::hint::select_unpredictable((a.y, a.x) <= (b.y, b.x), (a, b), (b, a));
        let (a, b) = sort_pair(a, b);
        let (b, bottom) = sort_pair(b, c);
        let (top, middle) = sort_pair(a, b);
        let corners = [top, middle, bottom].map(|corner| self.draw_state.world_to_screen(corner.x, corner.y));
        let color_index = self.draw_state.resolve_color(color);
        on_raster!(self.fill_triangle(corners, color_index));
    }
}
