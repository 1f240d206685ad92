//! Snake skins. A repeating pattern is mapped along each body cell, so that it scrolls through corners seamlessly.

use std::sync::{LazyLock, OnceLock};

use oxcade_core::prelude::*;

use super::layout::CELL_SIZE;
use crate::snake::game::MAX_SNAKE_COUNT;
use crate::snake::grid::Heading;

/// The fixed-point scale of lengths on a body.
pub const SUBPIXELS_PER_PIXEL: i32 = 16;
/// Half the body's width in subpixels, excluding the outline.
pub const BODY_HALF_WIDTH: i32 = 3 * SUBPIXELS_PER_PIXEL;
/// The subpixels that a bulge adds to [`BODY_HALF_WIDTH`] at each pixel along its cell.
const BULGE_PROFILE: [i32; CELL_SIZE as usize] = [10, 20, 28, 30, 30, 28, 20, 10];
/// How many pixels a bulge extends beyond its cell.
const BULGE_OVERHANG: i32 = 2;

pub struct Skin {
    pub name: &'static str,
    pub main: Color,
    pub mark: Color,
    pub shade: Color,
    /// One period of the pattern, with the head on the left. `#` selects the `mark` colour.
    pattern: [&'static [u8; CELL_SIZE as usize]; 6],
    tiles: OnceLock<Vec<Canvas>>,
}

const fn make_skin(name: &'static str, [main, mark, shade]: [Color; 3], pattern: [&'static [u8; 8]; 6]) -> Skin {
    Skin { name, main, mark, shade, pattern, tiles: OnceLock::new() }
}

#[rustfmt::skip]
pub static SKINS: [Skin; MAX_SNAKE_COUNT] = [
    make_skin("Fern", [Color::GREEN, Color::LIME, Color::MOSS], [
        b"........",
        b"...##...",
        b".######.",
        b".######.",
        b"...##...",
        b"........"]),
    make_skin("Amber", [Color::GOLD, Color::RUST, Color::ORANGE], [
        b"...##...",
        b"...##...",
        b"...##...",
        b"...##...",
        b"...##...",
        b"...##..."]),
    make_skin("Brook", [Color::SKY, Color::WHITE, Color::BLUE], [
        b"........",
        b"........",
        b"########",
        b"########",
        b"........",
        b"........"]),
    make_skin("Rose", [Color::PINK, Color::PLUM, Color::VIOLET], [
        b"........",
        b".##.....",
        b".##.....",
        b".....##.",
        b".....##.",
        b"........"]),
];

/// The headings with which a body enters and leaves a cell.
#[derive(Clone, Copy)]
pub struct SegmentShape {
    pub heading_in: Heading,
    pub heading_out: Heading,
}

/// A pixel of a cell, with its coordinates on the body in subpixels.
#[derive(Clone, Copy)]
pub struct BodyTexel {
    pub pixel: Point,
    /// The distance along the body from the side where it enters the cell.
    pub along: i32,
    /// The signed distance from the body's centre line.
    across: i32,
    faces_away_from_light: bool,
}

impl SegmentShape {
    /// Iterates over every combination of shape and `has_bulge`.
    fn variants() -> impl Iterator<Item = (SegmentShape, bool)> {
        let shapes = Heading::ALL
            .into_iter()
            .flat_map(|heading_in| Heading::ALL.map(|heading_out| SegmentShape { heading_in, heading_out }));
        shapes.flat_map(|shape| [(shape, false), (shape, true)])
    }

    /// Returns the index of this shape and `has_bulge` in [`SegmentShape::variants`].
    fn find_variant_index(self, has_bulge: bool) -> usize {
        (self.heading_in as usize * Heading::ALL.len() + self.heading_out as usize) * 2 + usize::from(has_bulge)
    }

    /// Returns the texels that a segment of this shape can cover.
    pub fn texels(self, has_bulge: bool) -> &'static [BodyTexel] {
        static TEXELS: LazyLock<Vec<Vec<BodyTexel>>> = LazyLock::new(|| {
            let compute_texels = |(shape, has_bulge): (SegmentShape, _)| {
                get_tile_bounds(has_bulge).points().filter_map(|position| shape.get_texel_at(position)).collect()
            };
            SegmentShape::variants().map(compute_texels).collect()
        });
        &TEXELS[self.find_variant_index(has_bulge)]
    }

    fn get_texel_at(self, pixel: Point) -> Option<BodyTexel> {
        const HALF: i32 = CELL_SIZE * SUBPIXELS_PER_PIXEL / 2;
        let dot = |a: Point, b: Point| a.x * b.x + a.y * b.y;
        let forward = self.heading_in.to_offset();
        let right = self.heading_in.rotated(1).to_offset();
        let position =
            pixel * SUBPIXELS_PER_PIXEL + Point::new(SUBPIXELS_PER_PIXEL / 2 - HALF, SUBPIXELS_PER_PIXEL / 2 - HALF);
        let depth = dot(position, forward) + HALF;
        let turn = dot(self.heading_out.to_offset(), right);
        let (along, across, outward) = if turn == 0 {
            (depth, dot(position, right), right * dot(position, right))
        } else {
            // A bend is a quarter circle centred on the corner between the entry and exit sides.
            let pivot = (self.heading_out.to_offset() - forward) * HALF;
            let remaining = dot(pivot - position, self.heading_out.to_offset());
            let inward = HALF - position.distance(pivot);
            if depth < 0 || remaining < 0 {
                return None;
            }
            (2 * HALF * depth / (depth + remaining), inward * turn, (pivot - position) * inward.signum())
        };
        let faces_away_from_light = outward.x + 2 * outward.y > 0;
        (0..2 * HALF).contains(&along).then_some(BodyTexel { pixel, along, across, faces_away_from_light })
    }
}

impl BodyTexel {
    /// Returns half the body's width at this texel in subpixels, before the tail's taper.
    pub fn half_width(self, has_bulge: bool) -> i32 {
        BODY_HALF_WIDTH + if has_bulge { BULGE_PROFILE[(self.along / SUBPIXELS_PER_PIXEL) as usize] } else { 0 }
    }
}

/// Returns the bounds of a segment's tile, relative to the cell's top left corner.
fn get_tile_bounds(has_bulge: bool) -> Rect {
    Rect::new(0, 0, CELL_SIZE, CELL_SIZE).inset(if has_bulge { -BULGE_OVERHANG } else { 0 })
}

impl Skin {
    /// Returns the colour of `texel` on a body of `half_width` subpixels, scrolled by `step_progress` pixels.
    pub fn sample_color(&self, texel: BodyTexel, half_width: i32, step_progress: i32) -> Option<Color> {
        let depth = half_width - texel.across.abs();
        if depth <= 0 {
            return (depth > -SUBPIXELS_PER_PIXEL).then_some(Color::INK);
        }
        let row = (texel.across + half_width) * self.pattern.len() as i32 / (2 * half_width);
        let is_marked = self.pattern[row as usize]
            [(step_progress - texel.along / SUBPIXELS_PER_PIXEL).rem_euclid(CELL_SIZE) as usize]
            == b'#';
        let is_shaded = texel.faces_away_from_light && depth < SUBPIXELS_PER_PIXEL && half_width > SUBPIXELS_PER_PIXEL;
        Some(match (is_marked, is_shaded) {
            (true, _) => self.mark,
            (false, true) => self.shade,
            (false, false) => self.main,
        })
    }

    /// Draws a full segment with its cell's corner at `position`. Tiles are cached, so each segment is one blit.
    pub fn draw_cell(
        &self,
        screen: &mut Screen,
        position: Point,
        shape: SegmentShape,
        has_bulge: bool,
        step_progress: i32,
    ) {
        let tiles = self.tiles.get_or_init(|| {
            let variants = SegmentShape::variants();
            variants
                .flat_map(|(shape, has_bulge)| {
                    (0..CELL_SIZE).map(move |step_progress| self.render_tile(shape, has_bulge, step_progress))
                })
                .collect()
        });
        let index = shape.find_variant_index(has_bulge) * CELL_SIZE as usize + (step_progress % CELL_SIZE) as usize;
        let position = position + get_tile_bounds(has_bulge).corner();
        screen.sprite(&tiles[index], position.x, position.y);
    }

    fn render_tile(&self, shape: SegmentShape, has_bulge: bool, step_progress: i32) -> Canvas {
        let bounds = get_tile_bounds(has_bulge);
        let mut canvas = Canvas::new(bounds.w, bounds.h);
        canvas.draw(|screen| {
            for &texel in shape.texels(has_bulge) {
                if let Some(color) = self.sample_color(texel, texel.half_width(has_bulge), step_progress) {
                    screen.pixel(texel.pixel.x - bounds.x, texel.pixel.y - bounds.y, color);
                }
            }
        });
        canvas
    }

    /// Calls `draw` with this skin's colours, white and red all remapped to `color`.
    pub fn with_flat_color(&self, screen: &mut Screen, color: Color, draw: impl FnOnce(&mut Screen)) {
        screen.with_remap(
            &[self.main, self.mark, self.shade, Color::WHITE, Color::RED].map(|source| (source, color)),
            draw,
        );
    }

    /// Calls `draw` with the first skin's colours, which the sprites use, remapped to this skin's.
    pub fn with_skin_colors(&self, screen: &mut Screen, draw: impl FnOnce(&mut Screen)) {
        let first = &SKINS[0];
        screen.with_remap(&[(first.main, self.main), (first.mark, self.mark), (first.shade, self.shade)], draw);
    }
}
