//! The pixel dimensions of cells and of the game screen.

use oxcade_core::prelude::*;

use crate::snake::grid::MAX_BOARD_SIZE;

/// The width of the border around a board, in pixels.
pub const BORDER_WIDTH: i32 = 3;
/// The side length of a cell, in pixels.
pub const CELL_SIZE: i32 = 8;
/// The screen area of the largest board.
pub const FIELD_AREA: Rect = Rect::new(
    (WIDTH - MAX_BOARD_SIZE.x * CELL_SIZE) / 2,
    BORDER_WIDTH,
    MAX_BOARD_SIZE.x * CELL_SIZE,
    MAX_BOARD_SIZE.y * CELL_SIZE,
);
/// The HUD is at the bottom so that the console's practice badge does not cover the board.
pub const HUD_AREA: Rect = SCREEN.split_top(FIELD_AREA.bottom() + BORDER_WIDTH).1;

/// Returns the centre of `cell`, in pixels from the board's top left corner.
pub fn get_cell_center(cell: Point) -> Point {
    cell * CELL_SIZE + Point::new(CELL_SIZE / 2, CELL_SIZE / 2)
}
