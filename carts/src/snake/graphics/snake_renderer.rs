//! Draws one snake, interpolated between its previous and current cells.

use oxcade_core::prelude::*;

use super::art::{self, Expression};
use super::layout::{CELL_SIZE, get_cell_center};
use super::skin::{BODY_HALF_WIDTH, SUBPIXELS_PER_PIXEL, SegmentShape, Skin};
use crate::snake::board::Board;
use crate::snake::body::Body;
use crate::snake::grid::Heading;

/// The length of the tail's taper, in subpixels.
const TAPER_LENGTH: i32 = 13 * SUBPIXELS_PER_PIXEL;
/// The head uses the diagonal sprite for this many pixels after a turn.
const DIAGONAL_HEAD_PIXELS: i32 = 3;

#[derive(Clone, Copy)]
pub struct SnakeRenderer<'a> {
    pub board: &'a Board,
    pub body: &'a Body,
    pub skin: &'a Skin,
    /// The progress of the last step in pixels, from 0 to [`CELL_SIZE`].
    pub step_progress: i32,
    pub expression: Expression,
    /// The heading of the head sprite. It differs from the body's heading only after a crash on a turn.
    pub facing: Heading,
}

impl SnakeRenderer<'_> {
    pub fn draw(self, screen: &mut Screen) {
        self.draw_body(screen);
        self.skin.with_skin_colors(screen, |screen| self.draw_head(screen));
    }

    fn draw_body(self, screen: &mut Screen) {
        let Self { body, skin, step_progress, .. } = self;
        // Distances are measured back from the head's centre. During a growing step the tail does not move.
        let tail_distance = ((body.length - 1) * CELL_SIZE + CELL_SIZE / 2
            - if body.grew { CELL_SIZE - step_progress } else { 0 })
            * SUBPIXELS_PER_PIXEL;
        let mut heading_out = self.facing;
        for (index, segment) in (0..).zip(body.segments_with_previous_tail(self.board)) {
            let position = segment.cell * CELL_SIZE;
            let shape = SegmentShape { heading_in: segment.heading_in, heading_out };
            let entry_distance = (index * CELL_SIZE - CELL_SIZE / 2 + step_progress) * SUBPIXELS_PER_PIXEL;
            heading_out = segment.heading_in;
            if entry_distance >= CELL_SIZE * SUBPIXELS_PER_PIXEL && entry_distance <= tail_distance - TAPER_LENGTH {
                skin.draw_cell(screen, position, shape, segment.has_bulge, step_progress);
            } else if index > 0 && entry_distance - CELL_SIZE * SUBPIXELS_PER_PIXEL < tail_distance {
                // Only the neck and the tail are drawn per pixel. The head sprite covers segment 0.
                for &texel in shape.texels(segment.has_bulge) {
                    let distance = entry_distance - texel.along;
                    let taper_distance = (distance + TAPER_LENGTH - tail_distance).max(0);
                    let half_width = texel.half_width(segment.has_bulge)
                        - BODY_HALF_WIDTH * taper_distance * taper_distance / (TAPER_LENGTH * TAPER_LENGTH);
                    if let Some(color) = skin
                        .sample_color(texel, half_width, step_progress)
                        .filter(|_| (0..tail_distance).contains(&distance))
                    {
                        screen.pixel(position.x + texel.pixel.x, position.y + texel.pixel.y, color);
                    }
                }
            }
        }
    }

    fn draw_head(self, screen: &mut Screen) {
        let Some(neck) = self.body.segments(self.board).nth(1) else { return };
        let heading = self.body.heading();
        let (sprite, rotation) = if self.step_progress < DIAGONAL_HEAD_PIXELS && neck.heading_in != heading {
            // The diagonal sprite faces halfway between `rotation` and the next heading clockwise.
            (&art::HEAD_DIAGONAL, if neck.heading_in.rotated(1) == heading { neck.heading_in } else { heading })
        } else {
            (&art::HEADS[self.expression as i32], self.facing)
        };
        let leaving = get_cell_center(neck.cell) + heading.to_offset() * self.step_progress;
        let arriving = get_cell_center(self.body.head) - heading.to_offset() * (CELL_SIZE - self.step_progress);
        // The positions differ only across a wrapping edge or a portal, where the head is drawn on both sides.
        let is_split = leaving != arriving && self.step_progress < CELL_SIZE;
        art::draw_centered(screen, sprite, arriving, rotation as i32);
        if is_split {
            art::draw_centered(screen, sprite, leaving, rotation as i32);
        }
    }
}

/// Draws a right-facing snake with `body_length` body cells, starting at `origin`.
pub fn draw_portrait(screen: &mut Screen, skin: &Skin, expression: Expression, origin: Point, body_length: i32) {
    let straight = SegmentShape { heading_in: Heading::Right, heading_out: Heading::Right };
    for cell in 0..body_length {
        skin.draw_cell(screen, origin + Point::new(cell * CELL_SIZE, -CELL_SIZE / 2), straight, false, 0);
    }
    let head = origin + Point::new(body_length * CELL_SIZE + CELL_SIZE / 2, 0);
    skin.with_skin_colors(screen, |screen| art::draw_centered(screen, &art::HEADS[expression as i32], head, 0));
}
