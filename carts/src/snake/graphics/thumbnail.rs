//! Draws a board as a thumbnail, with a solid square for each cell.

use oxcade_core::prelude::*;

use super::colors::{FLOOR, SHADOW, WALL, WALL_LIGHT};
use super::features;
use super::skin::SKINS;
use crate::snake::board::{Board, START_LENGTH};
use crate::snake::grid::CellSet;

/// Draws `board` centred in `area`, at the largest integer scale that fits.
pub fn draw_thumbnail(screen: &mut Screen, board: &Board, area: Rect) {
    let scale = ((area.w - 2) / board.size.x).min((area.h - 2) / board.size.y);
    let thumbnail = area.centered(board.size.x * scale, board.size.y * scale);
    screen.rect(thumbnail.inset(-1), WALL);
    screen.fill_rect(thumbnail, FLOOR[0]);
    let mut fill_cells = |cells: CellSet, color| {
        for cell in cells.iter() {
            screen
                .fill_rect(Rect::new(thumbnail.x + cell.x * scale, thumbnail.y + cell.y * scale, scale, scale), color);
        }
    };
    let tracks = board.features.swarm.tracks;
    fill_cells(board.walls, WALL_LIGHT);
    fill_cells(board.features.open_edges, Color::BLUE);
    fill_cells(tracks.horizontal | tracks.vertical, SHADOW);
    fill_cells(tracks.spawn_cells, Color::GOLD);
    for (tint, lock) in board.features.locks.iter().enumerate() {
        fill_cells(lock.keys | lock.gates, features::get_tint_color(tint));
    }
    for (tint, ends) in board.features.portals.iter().enumerate() {
        fill_cells(ends.iter().flatten().copied().collect(), features::get_tint_color(tint));
    }
    for (start, skin) in board.starts.iter().zip(&SKINS) {
        fill_cells((1..START_LENGTH).map(|distance| start.get_cell_ahead(-distance)).collect(), skin.main);
        fill_cells(start.head.into(), skin.mark);
    }
}
