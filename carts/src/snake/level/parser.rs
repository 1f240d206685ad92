//! Parses the tile rows of a level, and validates them into a [`Board`].

use oxcade_core::prelude::*;

use super::tile::{BASIC_TILES_HINT, FEATURE_TILES_HINT, Tile};
use crate::snake::board::{Board, START_LENGTH, StartPose};
use crate::snake::features::{BoardFeatures, Key, MAX_PORTAL_PAIRS};
use crate::snake::grid::{CellSet, Heading, MAX_BOARD_SIZE};
use crate::snake::wasps::{MAX_WASP_COUNT, Wasp};

const MIN_SIDE_LENGTH: i32 = 4;

/// Accumulates tile rows.
#[derive(Default)]
pub struct BoardParser {
    size: Point,
    /// The 1-based file line of each row, for error messages.
    line_numbers: Vec<usize>,
    walls: CellSet,
    head: Option<StartPose>,
    portals: [Vec<Point>; MAX_PORTAL_PAIRS],
    features: BoardFeatures,
}

impl BoardParser {
    pub fn add_row(&mut self, row: &str, line_number: usize) -> Result<(), Problem> {
        let mut cell = Point::new(0, self.size.y);
        self.line_numbers.push(line_number);
        for letter in row.chars() {
            let Some(tile) = Tile::from_char(letter) else {
                let letter = Problem::quote(&letter.to_string());
                return Err(Problem::new(format!("{letter} is not a level tile"))
                    .hint(format!("{BASIC_TILES_HINT}; {FEATURE_TILES_HINT}")));
            };
            if cell.x == MAX_BOARD_SIZE.x {
                return Err(make_size_error(format!("this row is more than {} tiles wide", MAX_BOARD_SIZE.x)));
            }
            if cell.y == MAX_BOARD_SIZE.y {
                return Err(make_size_error(format!("the level has more than {} rows", MAX_BOARD_SIZE.y)));
            }
            self.add_tile(tile, cell)?;
            cell.x += 1;
        }
        if cell.y > 0 && cell.x != self.size.x {
            return Err(Problem::new(format!("this row is {} wide, but the first is {}", cell.x, self.size.x))
                .hint("make every row the same width, with '.' for floor"));
        }
        self.size = Point::new(cell.x, cell.y + 1);
        Ok(())
    }

    fn add_tile(&mut self, tile: Tile, cell: Point) -> Result<(), Problem> {
        let BoardFeatures { open_edges, locks, swarm, first_apple, .. } = &mut self.features;
        match tile {
            Tile::Floor => {}
            Tile::Wall => self.walls.insert(cell),
            Tile::Head(heading) => {
                if let Some(first) = self.head.replace(StartPose { head: cell, heading }) {
                    return Err(self
                        .duplicate_tile_error("head", first.head)
                        .hint("keep one of ^ v < > and make the others '.'"));
                }
            }
            Tile::Apple => {
                if let Some(first) = first_apple.replace(cell) {
                    return Err(self
                        .duplicate_tile_error("apple", first)
                        .hint("keep one '*'; the later apples fall by chance"));
                }
            }
            Tile::Portal(pair) => self.portals[pair].push(cell),
            Tile::OpenEdge => open_edges.insert(cell),
            Tile::Key(key) => locks[key as usize].keys.insert(cell),
            Tile::Gate(key) => locks[key as usize].gates.insert(cell),
            Tile::Wasp => {
                swarm.tracks.spawn_cells.insert(cell);
                self.add_tile(Tile::Track { horizontal: true, vertical: true }, cell)?;
            }
            Tile::Track { horizontal, vertical } => {
                if horizontal {
                    swarm.tracks.horizontal.insert(cell);
                }
                if vertical {
                    swarm.tracks.vertical.insert(cell);
                }
            }
        }
        Ok(())
    }

    fn duplicate_tile_error(&self, tile_name: &str, first: Point) -> Problem {
        Problem::new(format!(
            "there is a second {tile_name}; the first is on line {}",
            self.line_numbers[first.y as usize]
        ))
    }

    fn fail_at_cell<T>(&self, cell: Point, message: impl Into<String>, hint: impl Into<String>) -> Result<T, Problem> {
        Err(Problem::new(message.into()).hint(hint.into()).at_line(self.line_numbers[cell.y as usize]))
    }

    pub fn into_board(mut self) -> Result<Board, Problem> {
        let size = self.size;
        if size == Point::ZERO {
            return Err(Problem::new("there is no level in this file").hint(BASIC_TILES_HINT));
        }
        if size.x.min(size.y) < MIN_SIDE_LENGTH {
            return Err(make_size_error(format!("the level is only {}x{}", size.x, size.y)));
        }
        let start = self.head.ok_or_else(|| Problem::new("the level has no snake").hint(BASIC_TILES_HINT))?;
        self.link_portals()?;
        self.create_wasps()?;
        self.check_locks()?;
        let features = std::mem::take(&mut self.features);
        let board = Board { size, walls: self.walls, wraps: false, starts: vec![start], features };
        self.check_open_edges(&board)?;
        self.check_start(&board, start)?;
        Ok(board)
    }

    fn link_portals(&mut self) -> Result<(), Problem> {
        for (pair, ends) in self.portals.iter().enumerate() {
            let (cell, defect) = match ends[..] {
                [] => continue,
                [one, other] => {
                    self.features.portals[pair] = Some([one, other]);
                    continue;
                }
                [only] => (only, "no other end"),
                [_, _, third, ..] => (third, "a third end"),
            };
            return self.fail_at_cell(
                cell,
                format!("portal {} has {defect}", pair + 1),
                "use each of 1 to 4 twice, or not at all",
            );
        }
        Ok(())
    }

    fn create_wasps(&mut self) -> Result<(), Problem> {
        let tracks = self.features.swarm.tracks;
        if let Some(extra) = tracks.spawn_cells.iter().nth(MAX_WASP_COUNT) {
            return self.fail_at_cell(
                extra,
                format!("there are more than {MAX_WASP_COUNT} wasps"),
                "take some of the 'o's out",
            );
        }
        if let Some(track) =
            (tracks.horizontal | tracks.vertical).iter().next().filter(|_| tracks.spawn_cells.is_empty())
        {
            return self.fail_at_cell(track, "this track has no wasp", "put an 'o' on it, or use '#' if it is a wall");
        }
        for spawn_cell in tracks.spawn_cells.iter() {
            let Some(wasp) = Wasp::new(spawn_cell, &tracks) else {
                return self.fail_at_cell(
                    spawn_cell,
                    "a wasp has no track",
                    "put '-' beside the 'o', or '|' above or below it",
                );
            };
            self.features.swarm.wasps.push(wasp);
        }
        Ok(())
    }

    fn check_locks(&self) -> Result<(), Problem> {
        for (key, lock) in Key::ALL.into_iter().zip(&self.features.locks) {
            let key = key.letter();
            let gate = key.to_ascii_uppercase();
            let hint = format!("a small '{key}' is the key to every capital '{gate}'");
            match (lock.keys.iter().next(), lock.gates.iter().next()) {
                (Some(cell), None) => return self.fail_at_cell(cell, format!("key '{key}' has no gate"), hint),
                (None, Some(cell)) => return self.fail_at_cell(cell, format!("gate '{gate}' has no key"), hint),
                _ => {}
            }
        }
        Ok(())
    }

    fn check_open_edges(&self, board: &Board) -> Result<(), Problem> {
        let has_exit = |cell| Heading::ALL.into_iter().any(|heading| board.is_open_edge(cell, heading));
        let Some(cell) = board.features.open_edges.iter().find(|&cell| !has_exit(cell)) else { return Ok(()) };
        let hint = "put each '~' on the level's rim, with another straight across on the opposite side";
        self.fail_at_cell(cell, format!("the open edge in column {} leads nowhere", cell.x + 1), hint)
    }

    fn check_start(&self, board: &Board, start: StartPose) -> Result<(), Problem> {
        let apple = board.features.first_apple;
        let floor =
            CellSet::from_rect(board.bounds()) - board.walls - board.features.cells() - apple.into_iter().collect();
        let is_floor = |cell| board.bounds().contains(cell) && floor.contains(cell);
        let fruit_cells = board.list_fruit_cells();
        if !(1..START_LENGTH).all(|distance| is_floor(start.get_cell_ahead(-distance))) {
            let hint = "leave two cells of floor straight behind the head";
            self.fail_at_cell(start.head, "there is no room for the snake's body", hint)
        } else if fruit_cells.is_empty() {
            self.fail_at_cell(
                start.head,
                "the snake has nowhere to go",
                "leave floor in front of the head or beside it",
            )
        } else if let Some(apple) = apple.filter(|&apple| !fruit_cells.contains(apple)) {
            self.fail_at_cell(apple, "the snake cannot get to the apple", "move the '*', or open a way to it")
        } else {
            Ok(())
        }
    }
}

fn make_size_error(message: String) -> Problem {
    Problem::new(message).hint(format!(
        "a level is from {MIN_SIDE_LENGTH}x{MIN_SIDE_LENGTH} to {}x{}",
        MAX_BOARD_SIZE.x, MAX_BOARD_SIZE.y
    ))
}
