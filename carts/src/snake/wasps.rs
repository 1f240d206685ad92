//! Wasps, which move along tracks at half a snake's speed. Their positions are a pure function of the step count.

use oxcade_core::prelude::*;

use super::grid::{CellSet, Heading, MAX_BOARD_SIZE};

pub const MAX_WASP_COUNT: usize = 40;
/// The number of game steps in which a wasp moves one cell.
pub const STEPS_PER_CELL: i32 = 2;

/// The track cells, by axis. Corners, crossings and spawn cells are in both sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tracks {
    pub horizontal: CellSet,
    pub vertical: CellSet,
    /// The wasps' initial cells. Two adjacent spawn cells are not connected, so that parallel tracks can touch.
    pub spawn_cells: CellSet,
}

impl Tracks {
    /// Whether a track connects `cell` to its neighbour along `heading`.
    pub fn is_connected(&self, cell: Point, heading: Heading) -> bool {
        let next = cell + heading.to_offset();
        let axis_cells = if heading.to_offset().y == 0 { &self.horizontal } else { &self.vertical };
        let is_joined = || axis_cells.contains(cell) && axis_cells.contains(next);
        let are_spawn_cells = || self.spawn_cells.contains(cell) && self.spawn_cells.contains(next);
        Rect::new(0, 0, MAX_BOARD_SIZE.x, MAX_BOARD_SIZE.y).contains(next) && is_joined() && !are_spawn_cells()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wasp {
    /// Each cell of the route, with the heading on which the wasp leaves it.
    route: Vec<(Point, Heading)>,
    /// The index in `route` at which it repeats after the last entry.
    loop_start: usize,
}

impl Wasp {
    /// Computes the route from `spawn_cell`, or returns `None` if no track connects to it. The first heading is the
    /// first connected one of right, down, left and up. After that the priority is straight, right, left and reverse.
    pub fn new(spawn_cell: Point, tracks: &Tracks) -> Option<Self> {
        let choose_exit = |cell, headings: [Heading; 4]| {
            Some((cell, headings.into_iter().find(|&heading| tracks.is_connected(cell, heading))?))
        };
        let mut route = Vec::new();
        let mut visited = [CellSet::default(); 4];
        let (mut cell, mut heading) = choose_exit(spawn_cell, Heading::ALL)?;
        while !visited[heading as usize].contains(cell) {
            visited[heading as usize].insert(cell);
            route.push((cell, heading));
            (cell, heading) = choose_exit(cell + heading.to_offset(), [0, 1, -1, 2].map(|turn| heading.rotated(turn)))?;
        }
        Some(Self { loop_start: route.iter().position(|&waypoint| waypoint == (cell, heading))?, route })
    }

    /// Returns the cell that the wasp is on or last left after `step_count` steps, and its heading.
    pub fn get_waypoint_at(&self, step_count: i32) -> (Point, Heading) {
        let index = (step_count / STEPS_PER_CELL) as usize;
        let loop_length = self.route.len() - self.loop_start;
        self.route[index.checked_sub(self.loop_start).map_or(index, |offset| self.loop_start + offset % loop_length)]
    }

    /// Returns the cells that the wasp occupies after `step_count` steps. They differ while it is between two cells.
    pub fn list_cells_at(&self, step_count: i32) -> [Point; 2] {
        [self.get_waypoint_at(step_count).0, self.get_waypoint_at(step_count + STEPS_PER_CELL - 1).0]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WaspSwarm {
    pub tracks: Tracks,
    pub wasps: Vec<Wasp>,
}

impl WaspSwarm {
    /// Whether a wasp occupies `cell` after `step_count` steps. Only a snake's head collides with wasps.
    pub fn collides_at(&self, cell: Point, step_count: i32) -> bool {
        let is_on_track = self.tracks.horizontal.contains(cell) || self.tracks.vertical.contains(cell);
        is_on_track && self.wasps.iter().any(|wasp| wasp.list_cells_at(step_count).contains(&cell))
    }
}
