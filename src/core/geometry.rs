//! Points and rectangles, and the size of the screen.

use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// The screen's width in pixels.
pub const WIDTH: i32 = 320;
/// The screen's height in pixels.
pub const HEIGHT: i32 = 180;
/// The bounds of the screen.
pub const SCREEN: Rect = Rect::new(0, 0, WIDTH, HEIGHT);
/// The region of [`Cart::draw_cover`](crate::Cart::draw_cover)'s output that the picker displays.
pub const COVER: Rect = Rect::new(0, 0, 144, 88);

/// A position or an offset. It serializes as `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The horizontal coordinate, increasing to the right.
    pub x: i32,
    /// The vertical coordinate, increasing downwards.
    pub y: i32,
}

impl Point {
    /// The origin, or a zero offset.
    pub const ZERO: Point = Point::new(0, 0);

    /// Creates the point `(x, y)`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Returns the Euclidean distance to `other`, rounded down.
    pub fn distance(self, other: Point) -> i32 {
        let square = |a: i32, b: i32| u128::from(a.abs_diff(b)).pow(2);
        i32::try_from((square(self.x, other.x) + square(self.y, other.y)).isqrt()).unwrap_or(i32::MAX)
    }

    /// Returns the angle to `other` in degrees, as used by [`cos`](crate::cos) and [`sin`](crate::sin): 0 is right
    /// and 90 is down. Returns 0 if the points are equal.
    ///
    /// ```
    /// # use oxcade_core::prelude::*;
    /// assert_eq!(Point::new(5, 5).angle_to(Point::new(0, 10)), 135);
    /// ```
    pub fn angle_to(self, other: Point) -> i32 {
        crate::math::vector_to_degrees(i64::from(other.x) - i64::from(self.x), i64::from(other.y) - i64::from(self.y))
    }
}

impl From<(i32, i32)> for Point {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x, y)
    }
}

impl From<[i32; 2]> for Point {
    #[inline]
    fn from([x, y]: [i32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Point> for (i32, i32) {
    #[inline]
    fn from(point: Point) -> Self {
        (point.x, point.y)
    }
}

impl From<Point> for [i32; 2] {
    #[inline]
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl serde::Serialize for Point {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].serialize(serializer)
    }
}

impl<'de> serde::Deserialize<'de> for Point {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <(i32, i32)>::deserialize(deserializer).map(Self::from)
    }
}

impl Add for Point {
    type Output = Point;
    #[inline]
    fn add(self, other: Point) -> Point {
        Point::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for Point {
    type Output = Point;
    #[inline]
    fn sub(self, other: Point) -> Point {
        Point::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

impl Mul<i32> for Point {
    type Output = Point;
    #[inline]
    fn mul(self, factor: i32) -> Point {
        Point::new(self.x.saturating_mul(factor), self.y.saturating_mul(factor))
    }
}

impl Neg for Point {
    type Output = Point;
    #[inline]
    fn neg(self) -> Point {
        Point::ZERO - self
    }
}

impl AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, other: Point) {
        *self = *self + other;
    }
}

impl SubAssign for Point {
    #[inline]
    fn sub_assign(&mut self, other: Point) {
        *self = *self - other;
    }
}

/// An axis-aligned rectangle, which is empty if `w` or `h` is not positive. Its arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Rect {
    /// The left column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The width.
    pub w: i32,
    /// The height.
    pub h: i32,
}

impl Rect {
    /// Creates a `w` by `h` rectangle with its top left corner at `(x, y)`.
    #[inline]
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// Returns the exclusive right edge, `x + w`.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.w)
    }

    /// Returns the exclusive bottom edge, `y + h`.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.h)
    }

    /// Returns the top left corner.
    pub const fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// Returns the centre point.
    pub const fn center(self) -> Point {
        Point::new(self.x.saturating_add(self.w / 2), self.y.saturating_add(self.h / 2))
    }

    /// Returns whether `w` or `h` is zero or negative.
    pub const fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    /// Returns whether `point` is inside the rectangle.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        point.x >= self.x && point.x < self.right() && point.y >= self.y && point.y < self.bottom()
    }

    /// Returns whether the intersection with `other` is non-empty.
    pub fn overlaps(self, other: Rect) -> bool {
        !self.intersection(other).is_empty()
    }

    /// Returns the intersection with `other`, which may be empty.
    #[must_use]
    pub fn intersection(self, other: Rect) -> Rect {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Rect::new(x, y, right.saturating_sub(x).max(0), bottom.saturating_sub(y).max(0))
    }

    /// Returns the rectangle translated by `(dx, dy)`.
    #[must_use]
    pub const fn moved(self, dx: i32, dy: i32) -> Rect {
        Rect::new(self.x.saturating_add(dx), self.y.saturating_add(dy), self.w, self.h)
    }

    /// Returns the rectangle shrunk by `margin` on every side. A negative `margin` expands it.
    #[must_use]
    pub const fn inset(self, margin: i32) -> Rect {
        let total_margin = margin.saturating_mul(2);
        Rect {
            w: self.w.saturating_sub(total_margin),
            h: self.h.saturating_sub(total_margin),
            ..self.moved(margin, margin)
        }
    }

    /// Returns a `w` by `h` rectangle centred in this one.
    #[must_use]
    pub const fn centered(self, w: i32, h: i32) -> Rect {
        Rect { w, h, ..self.moved(self.w.saturating_sub(w) / 2, self.h.saturating_sub(h) / 2) }
    }

    /// Returns the rectangle translated so that its centre is `point`.
    #[must_use]
    pub const fn centered_on(self, point: Point) -> Rect {
        Rect { x: point.x.saturating_sub(self.w / 2), y: point.y.saturating_sub(self.h / 2), ..self }
    }

    /// Returns the rectangle with its position clamped to `bounds`. On an axis where it is larger, it is centred.
    ///
    /// ```
    /// # use oxcade_core::prelude::*;
    /// let (level, hero) = (Rect::new(0, 0, 1000, HEIGHT), Point::new(990, 20));
    /// let view = SCREEN.centered_on(hero).kept_inside(level);
    /// assert_eq!(view.corner(), Point::new(1000 - WIDTH, 0));
    /// ```
    #[must_use]
    pub fn kept_inside(self, bounds: Rect) -> Rect {
        let clamp_axis = |position: i32, start: i32, slack: i32| match slack {
            0.. => position.clamp(start, start.saturating_add(slack)),
            _ => start.saturating_add(slack / 2),
        };
        let slack = Point::new(bounds.w, bounds.h) - Point::new(self.w, self.h);
        Rect { x: clamp_axis(self.x, bounds.x, slack.x), y: clamp_axis(self.y, bounds.y, slack.y), ..self }
    }

    /// Splits the rectangle into its top `height` rows and the remainder.
    pub const fn split_top(self, height: i32) -> (Rect, Rect) {
        (Rect { h: height, ..self }, Rect { h: self.h.saturating_sub(height), ..self.moved(0, height) })
    }

    /// Splits the rectangle into its left `width` columns and the remainder.
    pub const fn split_left(self, width: i32) -> (Rect, Rect) {
        (Rect { w: width, ..self }, Rect { w: self.w.saturating_sub(width), ..self.moved(width, 0) })
    }

    /// Splits the rectangle into its top and bottom halves.
    pub const fn split_rows(self) -> (Rect, Rect) {
        self.split_top(self.h / 2)
    }

    /// Splits the rectangle into its left and right halves.
    pub const fn split_columns(self) -> (Rect, Rect) {
        self.split_left(self.w / 2)
    }

    /// Returns an iterator over the contained points in row-major order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| Point::new(x, y)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adjacent_rectangles_do_not_overlap() {
        let square = Rect::new(0, 0, 4, 4);
        assert!(!square.overlaps(square.moved(4, 0)));
        assert_eq!(square.intersection(square.moved(3, -2)), Rect::new(3, 0, 1, 2));
        assert!(!square.overlaps(Rect::new(2, 2, -1, 1)));
    }

    #[test]
    fn kept_inside_centers_on_smaller_bounds() {
        assert_eq!(SCREEN.moved(-7, 50).kept_inside(Rect::new(0, 0, 900, 100)), SCREEN.moved(0, -40));
        assert_eq!(SCREEN.centered_on(Point::new(7, -9)).center(), Point::new(7, -9));
    }

    #[test]
    fn angle_to_inverts_sin_and_cos() {
        for degrees in 0..360 {
            let endpoint = Point::new(crate::cos(degrees, 500), crate::sin(degrees, 500));
            assert_eq!(Point::ZERO.angle_to(endpoint), degrees);
        }
        assert_eq!([Point::ZERO, Point::new(900, -1)].map(|to| Point::ZERO.angle_to(to)), [0, 0]);
        assert_eq!(Point::new(i32::MAX, i32::MAX).angle_to(Point::new(i32::MIN, i32::MIN)), 225);
    }

    #[test]
    fn extreme_values_saturate() {
        let huge = Rect::new(i32::MAX, i32::MIN, i32::MAX, i32::MIN);
        assert!(huge.inset(i32::MIN).centered(i32::MIN, 3).intersection(SCREEN).is_empty());
        assert_eq!(huge.centered_on(huge.corner()).kept_inside(huge), huge);
        assert_eq!(Point::new(i32::MIN, 0).distance(Point::new(i32::MAX, 0)), i32::MAX);
        assert_eq!(Point::ZERO.distance(Point::new(3, -4)), 5);
    }
}
