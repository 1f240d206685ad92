//! Naive per-pixel coverage tests for each shape, computed in 128-bit integers so that they cannot overflow.

use crate::prelude::*;

/// A pixel position in world coordinates.
pub type WidePoint = (i128, i128);

pub fn widen_point(point: Point) -> WidePoint {
    (point.x.into(), point.y.into())
}

/// Returns `pixel` relative to `corner`, or `None` if it is outside the rectangle of `size` at `corner`.
pub fn to_local_point(corner: WidePoint, size: WidePoint, pixel: WidePoint) -> Option<WidePoint> {
    let (x, y) = (pixel.0 - corner.0, pixel.1 - corner.1);
    ((0..size.0).contains(&x) && (0..size.1).contains(&y)).then_some((x, y))
}

pub fn is_in_rect(area: Rect, pixel: WidePoint) -> bool {
    to_local_point(widen_point(area.corner()), (area.w.into(), area.h.into()), pixel).is_some()
}

/// Returns whether the pixel is inside the shape and has a 4-connected neighbour outside it.
pub fn is_on_outline(inside: impl Fn(WidePoint) -> bool, (x, y): WidePoint) -> bool {
    inside((x, y)) && ![(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().all(inside)
}

/// Returns the second coordinate of the edge `from`-`to` at first coordinate `major`. Ties round away from `from`.
fn intersect_edge(from: WidePoint, to: WidePoint, major: i128) -> Option<i128> {
    let (major_delta, minor_delta) = (to.0 - from.0, to.1 - from.1);
    let offset =
        || ((2 * (major - from.0) * minor_delta.abs() + major_delta) / (2 * major_delta).max(1)) * minor_delta.signum();
    (from.0..=to.0).contains(&major).then(|| from.1 + offset())
}

fn swap_axes((x, y): WidePoint) -> WidePoint {
    (y, x)
}

pub fn is_on_line(first: WidePoint, second: WidePoint, pixel: WidePoint) -> bool {
    if (first.1 - second.1).abs() > (first.0 - second.0).abs() {
        return is_on_line(swap_axes(first), swap_axes(second), swap_axes(pixel));
    }
    intersect_edge(first.min(second), first.max(second), pixel.0) == Some(pixel.1)
}

/// Returns whether the pixel lies between the leftmost and rightmost edge crossings of its row.
pub fn is_in_triangle([a, b, c]: [WidePoint; 3], (x, y): WidePoint) -> bool {
    let crossings = [(a, b), (b, c), (c, a)].map(|(first, second)| {
        let (first, second) = (swap_axes(first), swap_axes(second));
        intersect_edge(first.min(second), first.max(second), y)
    });
    let corners = [a, b, c].map(|corner| (corner.1 == y).then_some(corner.0));
    let edges = || crossings.into_iter().chain(corners).flatten();
    edges().any(|edge| edge <= x) && edges().any(|edge| edge >= x)
}

/// Returns whether the centre of `pixel` is inside the ellipse with both radii increased by half a pixel.
pub fn is_in_ellipse(center: WidePoint, (rx, ry): WidePoint, pixel: WidePoint) -> bool {
    let (dx, dy) = ((pixel.0 - center.0).abs(), (pixel.1 - center.1).abs());
    let square = |length: i128| (length as u128).pow(2);
    dx <= rx
        && dy <= ry
        && square(2 * dx) * square(2 * ry + 1) <= square(2 * rx + 1) * (square(2 * ry + 1) - square(2 * dy))
}

/// Returns whether `pixel` is within `radius` of `area` inset by `radius`.
pub fn is_in_round_rect(area: Rect, radius: i32, pixel: WidePoint) -> bool {
    let [x, y, w, h, radius] = [area.x, area.y, area.w, area.h, radius].map(i128::from);
    let radius = radius.min((w.min(h) - 1) / 2).max(0);
    let nearest =
        |coordinate: i128, start: i128, length: i128| coordinate.clamp(start + radius, start + length - 1 - radius);
    is_in_rect(area, pixel) && is_in_ellipse((nearest(pixel.0, x, w), nearest(pixel.1, y, h)), (radius, radius), pixel)
}

/// An image stored as rows of colours, where `None` is transparent.
#[derive(Clone, Debug)]
pub struct ReferenceImage(pub Vec<Vec<Option<Color>>>);

impl ReferenceImage {
    pub fn from_fn(width: usize, height: usize, mut pixel: impl FnMut(usize, usize) -> Option<Color>) -> Self {
        Self((0..height).map(|y| (0..width).map(|x| pixel(x, y)).collect()).collect())
    }

    pub fn random(rng: &mut Rng, width: i32, height: i32) -> Self {
        Self::from_fn(width as usize, height as usize, |_, _| rng.chance(70).then(|| Color::new(rng.bits() as u8)))
    }

    pub fn to_art_text(&self) -> String {
        let to_char =
            |pixel: &Option<Color>| pixel.map_or(Some('.'), |color| char::from_digit(color.index().into(), 32));
        self.0.iter().flat_map(|row| row.iter().filter_map(to_char).chain(['\n'])).collect()
    }

    pub fn flip_x(&mut self) {
        for row in &mut self.0 {
            row.reverse();
        }
    }

    pub fn flip_y(&mut self) {
        self.0.reverse();
    }

    pub fn rotate_clockwise(&mut self) {
        let (width, height) = (self.0[0].len(), self.0.len());
        *self = Self::from_fn(height, width, |x, y| self.0[height - 1 - x][y]);
    }

    /// Returns the colour at `pixel` when the image is drawn at `corner` with magnification `scale`.
    pub fn get_pixel(&self, corner: WidePoint, scale: i128, pixel: WidePoint) -> Option<Color> {
        let (x, y) = to_local_point(corner, (self.0[0].len() as i128 * scale, self.0.len() as i128 * scale), pixel)?;
        self.0[(y / scale) as usize][(x / scale) as usize]
    }
}
