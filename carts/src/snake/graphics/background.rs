//! Draws a board's background: floor, walls, border and animated tiles.

use std::cell::OnceCell;
use std::rc::Rc;

use oxcade_core::prelude::*;

use super::colors::{ACCENT, DETAIL, FLOOR, SHADOW, WALL, WALL_DARK, WALL_LIGHT};
use super::layout::{BORDER_WIDTH, CELL_SIZE, get_cell_center};
use super::theme::{Theme, TileGroup};
use super::walls;
use crate::snake::board::Board;
use crate::snake::grid::{CellSet, Heading};
use crate::snake::world::World;

#[derive(Clone)]
pub struct Background {
    pub world: World,
    board: Rc<Board>,
    /// Rendered on the first draw, so that a headless run never renders it.
    cache: Rc<OnceCell<BackgroundCache>>,
}

struct BackgroundCache {
    static_layer: Canvas,
    /// The position, tile group and phase offset in ticks of each animated tile.
    animated_tiles: Vec<(Point, TileGroup, i32)>,
}

impl Background {
    pub fn new(board: &Rc<Board>, world: World) -> Self {
        Self { world, board: board.clone(), cache: Rc::default() }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.board.size.x * CELL_SIZE, self.board.size.y * CELL_SIZE)
    }

    pub fn apply_palette(&self, screen: &mut Screen) {
        Theme::for_world(self.world).apply_palette(screen);
    }

    pub fn draw(&self, screen: &mut Screen) {
        let theme = Theme::for_world(self.world);
        let cache = self.cache.get_or_init(|| BackgroundCache::new(&self.board, theme));
        screen.sprite(&cache.static_layer, 0, 0);
        for &(position, group, phase_ticks) in &cache.animated_tiles {
            let frame = (screen.ticks() + phase_ticks) / 14 % 4;
            screen.sprite(theme.get_tile(group, frame), position.x, position.y);
        }
        screen.with_clip(self.bounds(), |screen| theme.weather.draw(screen));
    }

    /// Fills `area` with the world's wall tiles in dark colours, as the surroundings of a small board.
    pub fn draw_surroundings(&self, screen: &mut Screen, area: Rect) {
        let dark = [WALL_DARK, WALL, ACCENT[0]].map(|color| (color, Color::INK));
        let light = [WALL_LIGHT, ACCENT[1], Color::WHITE, Color::CREAM, Color::PINK].map(|color| (color, Color::NIGHT));
        screen.with_clip(area, |screen| {
            screen.with_remap(&[&dark[..], &light].concat(), |screen| {
                for cell in Rect::new(0, 0, area.w / CELL_SIZE + 1, area.h / CELL_SIZE + 1).points() {
                    let position = area.corner() + cell * CELL_SIZE;
                    screen.sprite(
                        Theme::for_world(self.world).get_repeating_tile(TileGroup::WallTop, cell),
                        position.x,
                        position.y,
                    );
                }
            });
        });
    }
}

impl BackgroundCache {
    fn new(board: &Board, theme: &Theme) -> Self {
        let mut decorations = Vec::new();
        let mut animated_tiles = Vec::new();
        let tracks = board.features.swarm.tracks;
        let occupied = board.features.cells().dilate(None) | tracks.horizontal | tracks.vertical | board.walls;
        let is_under_border = |cell: Point| cell.y == 0 && !board.is_open_edge(cell, Heading::Up);
        for cell in board.bounds().points() {
            let position = cell * CELL_SIZE;
            let mut rng = Rng::new((cell.x << 8 | cell.y) as u64);
            let below = cell + Heading::Down.to_offset();
            let is_wall_front = board.walls.contains(cell) && below.y < board.size.y && !board.walls.contains(below);
            match rng.below(theme.decoration_interval) {
                _ if is_wall_front && rng.chance(18) => {
                    animated_tiles.push((position, TileGroup::WallAnimation, rng.below(56)))
                }
                _ if is_under_border(cell) || occupied.contains(cell) || board.features.open_edges.contains(cell) => {}
                kind @ (1 | 2) => decorations.push((position, kind * 2 - 2 + (cell.x + cell.y) % 2)),
                _ if rng.chance(2) => animated_tiles.push((position, TileGroup::FloorAnimation, rng.below(56))),
                _ => {}
            }
        }
        let mut static_layer = Canvas::new(board.size.x * CELL_SIZE, board.size.y * CELL_SIZE);
        static_layer.draw(|screen| {
            for cell in board.bounds().points() {
                let position = cell * CELL_SIZE;
                screen.sprite(theme.get_repeating_tile(TileGroup::Floor, cell), position.x, position.y);
                if is_under_border(cell) {
                    screen.fill_rect(Rect::new(position.x, 0, CELL_SIZE, 1), theme.shadow);
                    for x in (1..CELL_SIZE).step_by(2) {
                        screen.pixel(position.x + x, 1, theme.shadow);
                    }
                }
            }
            for &(position, tile) in &decorations {
                screen.sprite(theme.get_tile(TileGroup::FloorDecoration, tile), position.x, position.y)
            }
            draw_wasp_tracks(screen, board);
            walls::draw_walls(screen, board, theme);
        });
        Self { static_layer, animated_tiles }
    }
}

/// Draws each wasp track as a dashed line on a dark strip.
fn draw_wasp_tracks(screen: &mut Screen, board: &Board) {
    let tracks = board.features.swarm.tracks;
    for (color, from, to, width) in [(SHADOW, 0, CELL_SIZE, 3), (Color::RUST, 3, 5, 1)] {
        for cell in (tracks.horizontal | tracks.vertical).iter() {
            for heading in
                [Heading::Right, Heading::Down].into_iter().filter(|&heading| tracks.is_connected(cell, heading))
            {
                let start = get_cell_center(cell) + heading.to_offset() * from;
                let length = heading.to_offset() * (to - from);
                screen.fill_rect(Rect::new(start.x, start.y, length.x, length.y).inset(-width), color);
            }
        }
    }
}

/// Draws the border of `board` around `area`: solid at solid edges, and dashed at open edges.
pub fn draw_board_edges(screen: &mut Screen, area: Rect, board: &Board) {
    if !board.wraps {
        draw_solid_border(screen, area);
    }
    let open_cells = if board.wraps {
        CellSet::from_rect(board.bounds()) - CellSet::from_rect(board.bounds().inset(1))
    } else {
        board.features.open_edges
    };
    for cell in open_cells.iter() {
        for heading in Heading::ALL.into_iter().filter(|&heading| board.is_open_edge(cell, heading)) {
            // A border rectangle `length` pixels long, from `near` to `far` pixels outside the board.
            let border_segment = |length: i32, near: i32, far: i32| {
                let edge = area.corner() + get_cell_center(cell);
                let along = heading.rotated(1).to_offset() * (length / 2);
                let [one, other] = [
                    edge + heading.to_offset() * (CELL_SIZE / 2 + near) - along,
                    edge + heading.to_offset() * (CELL_SIZE / 2 + far) + along,
                ];
                Rect::new(one.x.min(other.x), one.y.min(other.y), (one.x - other.x).abs(), (one.y - other.y).abs())
            };
            if board.wraps {
                screen.fill_rect(border_segment(4, 1, 2), ACCENT[0]);
            } else {
                let outward = if screen.prefs().calm { 1 } else { screen.ticks() / 12 % BORDER_WIDTH };
                screen.fill_rect(border_segment(CELL_SIZE, 0, BORDER_WIDTH), FLOOR[0]);
                screen.fill_rect(border_segment(4, 0, BORDER_WIDTH), DETAIL);
                screen.fill_rect(border_segment(4, outward, outward + 1), Color::SKY);
            }
        }
    }
}

pub fn draw_solid_border(screen: &mut Screen, area: Rect) {
    screen.round_rect(area.inset(-BORDER_WIDTH), 2, WALL);
    screen.rect(area.inset(1 - BORDER_WIDTH), WALL_LIGHT);
    screen.rect(area.inset(2 - BORDER_WIDTH), WALL_DARK);
}
