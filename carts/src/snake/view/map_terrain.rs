//! The terrain of the world map and the cutscenes: a road that passes a world's six level markers.

use std::rc::Rc;

use oxcade_core::prelude::*;

use crate::snake::board::{Board, START_LENGTH, StartPose};
use crate::snake::body::Body;
use crate::snake::graphics::art::{self, Expression};
use crate::snake::graphics::background::{self, Background};
use crate::snake::graphics::colors::{DETAIL, SHADOW};
use crate::snake::graphics::layout::{CELL_SIZE, FIELD_AREA, get_cell_center};
use crate::snake::graphics::skin::Skin;
use crate::snake::graphics::snake_renderer::SnakeRenderer;
use crate::snake::grid::{CellSet, Heading, MAX_BOARD_SIZE};
use crate::snake::levels::LEVELS_PER_WORLD;
use crate::snake::progress::Stars;
use crate::snake::world::World;

const TERRAIN_SIZE: Point = Point::new(MAX_BOARD_SIZE.x, 11);
pub const TERRAIN_AREA: Rect = Rect { y: 27, h: TERRAIN_SIZE.y * CELL_SIZE, ..FIELD_AREA };
/// How many cells a snake can move beyond either end of the road.
const OFFSCREEN_CELLS: i32 = 13;
/// The row of each level marker, indexed by world and then by level.
const MARKER_ROWS: [[i32; LEVELS_PER_WORLD as usize]; World::ALL.len()] = [
    [6, 3, 7, 4, 7, 3],
    [3, 7, 7, 3, 3, 6],
    [7, 5, 2, 7, 5, 2],
    [2, 4, 7, 3, 7, 7],
    [7, 7, 5, 2, 2, 6],
    [4, 7, 2, 7, 2, 5],
    [7, 3, 3, 7, 7, 2],
    [3, 6, 2, 6, 3, 7],
];

pub struct MapTerrain {
    scenery: Background,
    /// The road's cells from left to right, each with the heading on which it is entered.
    road: Vec<(Point, Heading)>,
    world: World,
}

thread_local! {
    static TERRAINS: [Rc<MapTerrain>; World::ALL.len()] = World::ALL.map(|world| Rc::new(MapTerrain::new(world)));
}

/// Returns the cell of the marker at `level_index` in `world`.
fn get_marker_cell(world: World, level_index: i32) -> Point {
    Point::new(5 + level_index * 6 - level_index / 3, MARKER_ROWS[world as usize][level_index as usize])
}

/// Returns the screen position of the marker at `level_index` in `world`.
pub fn get_marker_position(world: World, level_index: i32) -> Point {
    TERRAIN_AREA.corner() + get_cell_center(get_marker_cell(world, level_index))
}

impl MapTerrain {
    pub fn for_world(world: World) -> Rc<MapTerrain> {
        TERRAINS.with(|terrains| terrains[world as usize].clone())
    }

    fn new(world: World) -> Self {
        let mut road = vec![(Point::new(0, get_marker_cell(world, 0).y), Heading::Right)];
        let last = Point::new(TERRAIN_SIZE.x - 1, get_marker_cell(world, LEVELS_PER_WORLD - 1).y);
        for waypoint in (0..LEVELS_PER_WORLD).map(|level_index| get_marker_cell(world, level_index)).chain([last]) {
            while let Some(&(cell, _)) = road.last().filter(|&&(cell, _)| cell != waypoint) {
                let turn = if cell.y < waypoint.y { Heading::Down } else { Heading::Up };
                let heading = if cell.x == waypoint.x - 3 && cell.y != waypoint.y { turn } else { Heading::Right };
                road.push((cell + heading.to_offset(), heading));
            }
        }
        let mut board = Board { wraps: true, ..Board::empty(TERRAIN_SIZE, 1) };
        let marker_cells: CellSet = (0..LEVELS_PER_WORLD)
            .flat_map(|level_index| [0, 1].map(|down| get_marker_cell(world, level_index) + Point::new(0, down)))
            .collect();
        let floor_cells =
            (road.iter().map(|&(cell, _)| cell).collect::<CellSet>() | marker_cells).dilate(None).dilate(None);
        board.walls = CellSet::from_rect(board.bounds()) - floor_cells;
        Self { scenery: Background::new(&Rc::new(board), world), road, world }
    }

    /// Applies the world's palette, and draws the terrain and the road.
    pub fn draw(&self, screen: &mut Screen) {
        self.scenery.apply_palette(screen);
        background::draw_solid_border(screen, TERRAIN_AREA);
        screen.with_camera(-TERRAIN_AREA.x, -TERRAIN_AREA.y, |screen| {
            self.scenery.draw(screen);
            for (color, inset) in [(SHADOW, 0), (DETAIL, 1)] {
                for &(cell, heading) in &self.road {
                    for position in
                        [cell * CELL_SIZE, cell * CELL_SIZE - heading.to_offset() * (CELL_SIZE / 2 * cell.x.signum())]
                    {
                        screen.fill_rect(Rect::new(position.x, position.y, CELL_SIZE, CELL_SIZE).inset(inset), color);
                    }
                }
            }
        });
    }

    /// Returns the distance along the road, in pixels, at which the snake stops before the marker at `level_index`.
    pub fn distance_to_level(&self, level_index: i32) -> i32 {
        let index = self
            .road
            .iter()
            .position(|&(cell, _)| level_index >= 0 && cell == get_marker_cell(self.world, level_index));
        (index.unwrap_or(0) as i32 - 2) * CELL_SIZE
    }

    pub fn road_length(&self) -> i32 {
        self.road.len() as i32 * CELL_SIZE
    }

    /// Draws a snake of up to `length` cells with its head `distance` pixels along the road. Returns the head position.
    pub fn draw_snake(&self, screen: &mut Screen, skin: &Skin, distance: i32, length: i32) -> Point {
        // The body moves on a wider board, which extends off screen at both ends.
        let board = Board::empty(Point::new(TERRAIN_SIZE.x + 2 * OFFSCREEN_CELLS, TERRAIN_SIZE.y), 1);
        let offscreen_steps = OFFSCREEN_CELLS - START_LENGTH + 1;
        let distance = distance
            .clamp((1 - offscreen_steps) * CELL_SIZE, self.road_length() + (OFFSCREEN_CELLS - 1) * CELL_SIZE)
            + offscreen_steps * CELL_SIZE;
        let mut body =
            Body::new(StartPose { head: Point::new(START_LENGTH - 1, self.road[0].0.y), heading: Heading::Right });
        for step in 1..=(distance + CELL_SIZE - 1) / CELL_SIZE {
            let road_cell = usize::try_from(step - offscreen_steps).ok().and_then(|index| self.road.get(index));
            body.advance(
                &board,
                road_cell.map_or(Heading::Right, |&(_, heading)| heading),
                body.length < length,
                false,
            );
        }
        let step_progress = (distance - 1) % CELL_SIZE + 1;
        let corner = TERRAIN_AREA.corner() - Point::new(OFFSCREEN_CELLS * CELL_SIZE, 0);
        let expression = if screen.ticks() % 90 < 14 { Expression::TongueOut } else { Expression::Neutral };
        let renderer =
            SnakeRenderer { board: &board, body: &body, skin, step_progress, expression, facing: body.heading() };
        screen
            .with_clip(TERRAIN_AREA, |screen| screen.with_camera(-corner.x, -corner.y, |screen| renderer.draw(screen)));
        corner + get_cell_center(body.head) - body.heading().to_offset() * (CELL_SIZE - step_progress)
    }
}

/// Draws three stars in a row, with the middle one centred on `position`.
pub fn draw_stars(screen: &mut Screen, stars: Stars, position: Point) {
    for (side, is_earned) in (-1..).zip(stars.to_array()) {
        art::draw_centered(
            screen,
            &art::LEVEL_STARS[i32::from(is_earned)],
            position + Point::new(side * 10, -2 * side.abs()),
            0,
        );
    }
}
