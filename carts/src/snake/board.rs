//! The static layout of a round: size, walls, edge behaviour, features and start poses.

use oxcade_core::prelude::*;

use super::features::{BoardFeatures, Key};
use super::grid::{CellSet, Heading};

/// The initial length of a snake, in cells.
pub const START_LENGTH: i32 = 3;

/// The initial head cell and heading of a snake. The body extends in a straight line behind the head.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StartPose {
    pub head: Point,
    pub heading: Heading,
}

impl StartPose {
    /// Returns the cell `distance` cells ahead of the head. A negative `distance` is behind it.
    pub fn get_cell_ahead(self, distance: i32) -> Point {
        self.head + self.heading.to_offset() * distance
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub size: Point,
    pub walls: CellSet,
    /// Whether every edge wraps around to the opposite edge.
    pub wraps: bool,
    pub starts: Vec<StartPose>,
    pub features: BoardFeatures,
}

impl Board {
    /// Creates a board of `size` cells with no walls, solid edges and `snake_count` start poses.
    pub fn empty(size: Point, snake_count: usize) -> Self {
        let left_start =
            |y| StartPose { head: Point::new((size.x / 6).max(START_LENGTH - 1), y), heading: Heading::Right };
        let right_start = |y| StartPose { head: mirror_cell(size, left_start(y).head), heading: Heading::Left };
        // Each snake starts in its own row, so no head-on crash can happen before the players have steered.
        let inner_row = size.y * 3 / 8;
        let outer_row = size.y * 5 / 6;
        let starts = match snake_count {
            1 => vec![left_start((size.y - 1) / 2)],
            _ => [left_start(inner_row), right_start(inner_row), right_start(outer_row), left_start(outer_row)]
                [..snake_count]
                .to_vec(),
        };
        Self { size, walls: CellSet::default(), wraps: false, starts, features: BoardFeatures::default() }
    }

    /// Adds 2x2 wall blocks in point-symmetric pairs, so that no start pose has an advantage. Blocks are aligned to
    /// even coordinates and never touch, so that the board can still be filled.
    pub fn add_random_obstacles(&mut self, rng: &mut Rng) {
        const CELLS_PER_PAIR: i32 = 110;
        const CLEAR_LANE_LENGTH: i32 = 9;
        let lanes = self
            .starts
            .iter()
            .flat_map(|start| (1 - START_LENGTH..=CLEAR_LANE_LENGTH).map(|cells| start.get_cell_ahead(cells)));
        let lanes: CellSet = lanes.collect();
        let corners = self.bounds().inset(2).points().filter(|cell| cell.x % 2 == 0 && cell.y % 2 == 0);
        let mut blocks: Vec<Rect> = corners.map(|cell| Rect::new(cell.x, cell.y, 2, 2)).collect();
        rng.shuffle(&mut blocks);
        let mut pairs_left = self.size.x * self.size.y / CELLS_PER_PAIR + 1;
        for block in blocks {
            let mirrored_block: CellSet = block.points().map(|cell| mirror_cell(self.size, cell)).collect();
            let pair = CellSet::from_rect(block) | mirrored_block;
            let conflicts = CellSet::from_rect(block.inset(-2)) & (self.walls | mirrored_block) | pair & lanes;
            if conflicts.is_empty() && pairs_left > 0 {
                self.walls = self.walls | pair;
                pairs_left -= 1;
            }
        }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.size.x, self.size.y)
    }

    /// Returns the cell that one step from `cell` along `heading` enters, after any portal. `None` at a solid edge.
    pub fn next_cell(&self, cell: Point, heading: Heading) -> Option<Point> {
        let next = self.get_adjacent_cell(cell, heading)?;
        self.features.get_portal_exit(next).map_or(Some(next), |exit| self.get_adjacent_cell(exit, heading))
    }

    fn get_adjacent_cell(&self, cell: Point, heading: Heading) -> Option<Point> {
        let next = cell + heading.to_offset();
        if self.bounds().contains(next) {
            Some(next)
        } else {
            self.is_open_edge(cell, heading).then(|| self.wrap_cell(next))
        }
    }

    /// Whether a step from `cell` along `heading` wraps around to the opposite edge.
    pub fn is_open_edge(&self, cell: Point, heading: Heading) -> bool {
        let next = cell + heading.to_offset();
        let open_edges = &self.features.open_edges;
        !self.bounds().contains(next)
            && (self.wraps || open_edges.contains(cell) && open_edges.contains(self.wrap_cell(next)))
    }

    /// Whether a snake that holds `key` can occupy `cell`. A portal cell is never passable: `next_cell` skips one only.
    pub fn is_passable(&self, cell: Point, key: Option<Key>) -> bool {
        let is_locked = self.features.get_gate_at(cell).is_some_and(|gate| Some(gate) != key);
        !self.walls.contains(cell) && !is_locked && self.features.get_portal_exit(cell).is_none()
    }

    /// Like [`Board::next_cell`], for a move that is known to be valid.
    pub fn follow_heading(&self, cell: Point, heading: Heading) -> Point {
        self.next_cell(cell, heading).unwrap_or(cell)
    }

    fn wrap_cell(&self, cell: Point) -> Point {
        Point::new(cell.x.rem_euclid(self.size.x), cell.y.rem_euclid(self.size.y))
    }

    /// Returns the cells that are reachable from a start pose without reversing, using keys to pass gates.
    pub fn list_reachable_cells(&self) -> CellSet {
        let mut visited_by_key = [[CellSet::default(); 4]; Key::ALL.len() + 1];
        let mut stack: Vec<_> = self.starts.iter().map(|&start| (start, None)).collect();
        while let Some((from, key)) = stack.pop() {
            for heading in from.heading.list_legal_turns() {
                let visited = &mut visited_by_key[Key::to_index(key)][heading as usize];
                let next = self.next_cell(from.head, heading);
                if let Some(head) = next.filter(|&cell| !visited.contains(cell) && self.is_passable(cell, key)) {
                    visited.insert(head);
                    stack.push((StartPose { head, heading }, self.features.get_key_at(head).or(key)));
                }
            }
        }
        visited_by_key.into_iter().flatten().fold(CellSet::default(), |all, cells| all | cells)
    }

    /// Returns the cells on which fruit can spawn: reachable, and not a portal, key or gate.
    pub fn list_fruit_cells(&self) -> CellSet {
        self.list_reachable_cells() - self.features.cells()
    }

    /// Flood-fills `passable` from `source`, and yields the visited set after each step until it stops growing.
    /// Portals, gates and individually open edges are ignored.
    pub fn flood_fill(&self, source: Point, passable: CellSet) -> impl Iterator<Item = CellSet> {
        let wrap = self.wraps.then_some(self.size);
        let passable = passable | source.into();
        std::iter::successors(Some(source.into()), move |visited: &CellSet| {
            Some(visited.dilate(wrap) & passable).filter(|expanded| expanded != visited)
        })
    }
}

/// Returns `cell` rotated by 180 degrees about the centre of a board of `size` cells.
fn mirror_cell(size: Point, cell: Point) -> Point {
    size - Point::new(1, 1) - cell
}
