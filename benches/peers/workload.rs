//! The workload types that all backends share.

use oxcade_core::prelude::*;
use serde::Serialize;

/// The width and height of a tile, in pixels.
pub const TILE_SIZE: i32 = 8;
/// The transparent pixel value of a [`Bitmap`]. No workload draws in this colour.
pub const COLOR_KEY: u8 = 0;

/// A group of workloads with its own geometric mean, so that adding a group does not change earlier means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorkloadSet {
    Common,
    EdgeCases,
    Textured,
}

/// One row of the results: a shape, and the draw calls that position it.
pub struct Workload {
    pub set: WorkloadSet,
    pub name: String,
    pub shape: Shape,
    pub calls: Vec<DrawCall>,
}

/// The shape that a workload draws. It is sent to `pyxel_peer.py` as JSON.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Shape {
    Clear,
    Pixel,
    Line,
    FilledSquare {
        side: i32,
    },
    FilledCircle {
        radius: i32,
    },
    Circle {
        radius: i32,
    },
    FilledTriangle,
    Sprite {
        art: Bitmap,
        flipped: bool,
        remapped: bool,
    },
    Map {
        tiles: Vec<Bitmap>,
        cells: Vec<Vec<u8>>,
    },
    Text {
        text: &'static str,
    },
    Rgba {
        frame: Bitmap,
    },
    Outline {
        width: i32,
        height: i32,
    },
    Ellipse {
        rx: i32,
        ry: i32,
        filled: bool,
    },
    /// A square filled with a 50% checkerboard dither.
    Dithered {
        side: i32,
    },
    /// A full-screen sprite with no transparent pixels.
    Backdrop {
        art: Bitmap,
    },
    /// The central `side` by `side` pixels of `art`.
    Part {
        art: Bitmap,
        side: i32,
    },
    Scaled {
        art: Bitmap,
        scale: i32,
    },
    /// A rotated sprite. The `x` of the call's second point is the angle in degrees.
    Rotated {
        art: Bitmap,
        zoom: i32,
    },
    TexturedTriangle {
        art: Bitmap,
    },
    /// A tile map in perspective. The call's first point is the camera position, and the second's `x` is its heading.
    GroundMap {
        tiles: Vec<Bitmap>,
        cells: Vec<Vec<u8>>,
        height: i32,
    },
    GroundSprite {
        art: Bitmap,
        height: i32,
    },
}

/// The colour and position of one shape: its corner or centre, its two endpoints, or its three vertices.
#[derive(Clone, Copy, Serialize)]
pub struct DrawCall {
    pub points: [Point; 3],
    pub color: u8,
}

/// Rows of palette indices.
#[derive(Clone, Serialize)]
pub struct Bitmap(pub Vec<Vec<u8>>);

impl Bitmap {
    pub fn from_fn(width: i32, height: i32, mut pixel: impl FnMut(i32, i32) -> u8) -> Self {
        Self((0..height).map(|y| (0..width).map(|x| pixel(x, y)).collect()).collect())
    }

    pub fn size(&self) -> Point {
        Point::new(self.0[0].len() as i32, self.0.len() as i32)
    }

    pub fn has_transparency(&self) -> bool {
        self.0.iter().any(|row| row.contains(&COLOR_KEY))
    }

    /// Returns a copy, mirrored horizontally if `flipped` is set. Peers get this copy, because oxcade also caches one.
    pub fn flipped_if(&self, flipped: bool) -> Self {
        Self(self.0.iter().map(|row| if flipped { row.iter().rev().copied().collect() } else { row.clone() }).collect())
    }

    /// Returns a disc whose bounding box is 40% transparent. Its long runs resemble real sprites, and favour RLE.
    pub fn generate_disc(side: i32, rng: &mut Rng) -> Self {
        let mut points: Vec<Point> = Rect::new(0, 0, side, side).points().collect();
        points.sort_by_key(|point| (2 * point.x + 1 - side).pow(2) + (2 * point.y + 1 - side).pow(2));
        points.truncate(points.len() * 60 / 100);
        Self::from_fn(
            side,
            side,
            |x, y| if points.contains(&Point::new(x, y)) { generate_color(rng) } else { COLOR_KEY },
        )
    }
}

/// Returns the colour that replaces `color` in a remapped sprite. It always differs from `color`.
pub fn remap_color(color: u8) -> u8 {
    color % 31 + 1
}

pub fn generate_color(rng: &mut Rng) -> u8 {
    rng.range(1..=31) as u8
}

/// Yields the index and screen position of each visible tile of a map at `x`, `y`, for peers with no tile map API.
pub fn iter_visible_tiles(cells: &[Vec<u8>], x: i32, y: i32) -> impl Iterator<Item = (usize, i32, i32)> {
    (-y / TILE_SIZE..=(HEIGHT - 1 - y) / TILE_SIZE).flat_map(move |row| {
        let tile = move |column: i32| usize::from(cells[row as usize][column as usize]);
        (-x / TILE_SIZE..=(WIDTH - 1 - x) / TILE_SIZE)
            .map(move |column| (tile(column), x + column * TILE_SIZE, y + row * TILE_SIZE))
    })
}
