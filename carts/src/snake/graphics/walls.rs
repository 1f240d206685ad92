//! Draws walls of any shape from a theme's tiles: top, back edge, front face, outline and shadow.

use oxcade_core::prelude::*;

use super::colors::{WALL_DARK, WALL_LIGHT};
use super::layout::CELL_SIZE;
use super::theme::{Theme, TileGroup};
use crate::snake::board::Board;
use crate::snake::grid::Heading;

/// The height of a wall's back edge and front face, in pixels.
const EDGE_HEIGHT: i32 = 3;
const SHADOW_OFFSET: Point = Point::new(1, 2);

pub fn draw_walls(screen: &mut Screen, board: &Board, theme: &Theme) {
    if board.walls.is_empty() {
        return;
    }
    let shape = WallShape { board, theme };
    let mask_bounds = Rect::new(0, 0, board.size.x * CELL_SIZE, board.size.y * CELL_SIZE).inset(-EDGE_HEIGHT - 1);
    let mask: Vec<bool> = mask_bounds.points().map(|pixel| shape.contains_pixel(pixel)).collect();
    let covers = |pixel: Point| mask[((pixel.y - mask_bounds.y) * mask_bounds.w + pixel.x - mask_bounds.x) as usize];
    let sample = |group, pixel: Point| {
        theme
            .get_repeating_tile(group, Point::new(pixel.x / CELL_SIZE, pixel.y / CELL_SIZE))
            .get_pixel(pixel.x % CELL_SIZE, pixel.y % CELL_SIZE)
    };
    let pixels = || board.walls.iter().flat_map(|cell| get_cell_rect(cell).points()).filter(|&pixel| covers(pixel));
    for pixel in pixels().map(|pixel| pixel + SHADOW_OFFSET) {
        screen.pixel(pixel.x, pixel.y, theme.shadow);
    }
    for pixel in pixels() {
        // The number of consecutive wall pixels along `heading`, up to `EDGE_HEIGHT + 1`.
        let depth = |heading: Heading| {
            (1..EDGE_HEIGHT + 2).take_while(|&distance| covers(pixel + heading.to_offset() * distance)).count() as i32
        };
        let [right, below, left, above] = Heading::ALL.map(depth);
        let edge = match (left, right) {
            _ if right.min(below).min(left).min(above) == 0 => Some(theme.outline),
            _ if below <= EDGE_HEIGHT => {
                sample(TileGroup::WallEdges, Point::new(pixel.x, CELL_SIZE + EDGE_HEIGHT - below))
            }
            _ if above <= EDGE_HEIGHT => sample(TileGroup::WallEdges, Point::new(pixel.x, above - 1)),
            (1, _) => Some(WALL_LIGHT),
            (_, 1) => Some(WALL_DARK),
            _ => None,
        };
        screen.pixel(pixel.x, pixel.y, edge.or_else(|| sample(TileGroup::WallTop, pixel)).unwrap_or_default());
    }
}

fn get_cell_rect(cell: Point) -> Rect {
    Rect::new(cell.x * CELL_SIZE, cell.y * CELL_SIZE, CELL_SIZE, CELL_SIZE)
}

struct WallShape<'a> {
    board: &'a Board,
    theme: &'a Theme,
}

impl WallShape<'_> {
    /// Clamps `cell` to the board, so that a wall at the edge has square corners where it meets the border.
    fn is_wall(&self, cell: Point) -> bool {
        let last = self.board.size - Point::new(1, 1);
        self.board.walls.contains(Point::new(cell.x.clamp(0, last.x), cell.y.clamp(0, last.y)))
    }

    fn contains_pixel(&self, pixel: Point) -> bool {
        let cell = Point::new(pixel.x.div_euclid(CELL_SIZE), pixel.y.div_euclid(CELL_SIZE));
        if !self.is_wall(cell) {
            return false;
        }
        // The distance to the floor along `axis` through the nearer side of the cell, or `CELL_SIZE` if that is a wall.
        let gap = |offset: i32, axis: Point| {
            let (gap, side) = if offset < CELL_SIZE / 2 { (offset, -1) } else { (CELL_SIZE - 1 - offset, 1) };
            if self.is_wall(cell + axis * side) { CELL_SIZE } else { gap }
        };
        let offset = pixel - cell * CELL_SIZE;
        let horizontal_gap = gap(offset.x, Point::new(1, 0));
        let vertical_gap = gap(offset.y, Point::new(0, 1));
        let is_notch = |gap, along: i32| self.theme.is_rough && gap == 0 && along.rem_euclid(7) < 2;
        let is_notched = is_notch(horizontal_gap, pixel.y) || is_notch(vertical_gap, pixel.x) && offset.y == 0;
        horizontal_gap + vertical_gap >= self.theme.corner_cut && !is_notched
    }
}
