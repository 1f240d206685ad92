//! Level parsing, and properties of the built-in levels.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::snake::board::StartPose;
use crate::snake::features::Key;
use crate::snake::grid::CellSet;
use crate::snake::levels::{self, MAZE_LEVEL_COUNT};

const PILLARS_LEVEL: &str = "; Two pillars\n..........\n..#....#..\n....v.....\n..........\n";

#[test]
fn parse_reads_name_size_walls_and_start() {
    let Level { name, board } = Level::parse(&format!("{PILLARS_LEVEL}; not the name")).unwrap();
    assert_eq!((&*name, board.size), ("Two pillars", cell(10, 4)));
    assert!(board.walls.iter().eq([cell(2, 1), cell(7, 1)]));
    assert_eq!((board.starts[0].head, board.starts[0].heading), (cell(4, 2), Heading::Down));
}

#[test]
fn parse_ignores_line_endings_whitespace_and_case() {
    let expected = Level::parse(PILLARS_LEVEL).unwrap();
    for (from, to) in
        [("\n", "\r\n"), ("\n", "\r"), ("\n", " \t\n"), ("\n", "\n\n"), ("\n", "\n    "), ("v", "V"), (" ", "\u{a0}")]
    {
        assert_eq!(Level::parse(&PILLARS_LEVEL.replace(from, to)).as_ref(), Ok(&expected), "{to:?}");
    }
}

#[test]
fn checksum_is_stable_and_depends_only_on_tiles() {
    let checksum = |text: &str| Level::parse(text).unwrap().checksum();
    assert_eq!([checksum(PILLARS_LEVEL), checksum(&PILLARS_LEVEL.replace("Two", "2"))], ["3c2da6"; 2]);
    for (from, to) in [("#..\n", ".#.\n"), ("v", ">")] {
        assert_ne!(checksum(&PILLARS_LEVEL.replace(from, to)), checksum(PILLARS_LEVEL));
    }
}

#[test]
fn parse_errors_include_line_and_hint() {
    for (text, message) in [
        ("; note\r\n\r\n....\r\n.@..", "line 4: '@' is not a level tile"),
        ("....\r. ..", "line 2: ' ' is not a level tile"),
        ("....\n...", "line 2: this row is 3 wide, but the first is 4"),
        (&".".repeat(39), "line 1: this row is more than 38 tiles wide"),
        (&"....\n".repeat(21), "line 21: the level has more than 20 rows"),
        ("..>.\n....\n....", "the level is only 4x3"),
        ("..>.\n.<..", "line 2: there is a second head; the first is on line 1"),
        ("....\n....\n....\n....", "the level has no snake"),
        ("....\n.>..\n....\n....", "line 2: there is no room for the snake's body"),
        ("....\n#.>.\n....\n....", "line 2: there is no room for the snake's body"),
        ("..>#\n..#.\n....\n....", "line 1: the snake has nowhere to go"),
        ("; only a comment", "there is no level in this file"),
    ] {
        let problem = Level::parse(text).unwrap_err();
        assert_eq!(problem.to_string().lines().next(), Some(message));
        assert!(problem.hint.is_some(), "{message}");
    }
}

fn iter_campaign_levels() -> impl Iterator<Item = Level> {
    (1..=levels::LEVEL_COUNT).map(levels::load_level)
}

#[test]
fn level_names_and_layouts_are_unique() {
    let names: BTreeSet<_> =
        iter_campaign_levels().map(|level| level.name.to_string()).filter(|name| !name.is_empty()).collect();
    let checksums: BTreeSet<_> = iter_campaign_levels().map(|level| level.checksum()).collect();
    assert_eq!((names.len(), checksums.len()), (48, 48));
}

#[test]
fn maze_levels_stay_connected_when_any_cell_is_blocked() {
    for Level { name, board } in iter_campaign_levels().take(MAZE_LEVEL_COUNT as usize) {
        let floor = CellSet::from_rect(board.bounds()) - board.walls;
        assert_eq!(board.list_reachable_cells(), floor, "{name}");
        for blocked in floor.iter() {
            let rest = floor - blocked.into();
            assert_eq!(board.flood_fill(rest.iter().next().unwrap(), rest).last(), Some(rest), "{name} at {blocked:?}");
        }
    }
}

#[test]
fn start_is_reachable_from_every_reachable_state() {
    for Level { name, board } in iter_campaign_levels().skip(MAZE_LEVEL_COUNT as usize) {
        let floor = CellSet::from_rect(board.bounds()) - board.walls - board.features.cells();
        assert_eq!(board.list_fruit_cells(), floor, "{name}");
        // Build the reverse graph of all reachable (cell, heading, key) states.
        let id = |start: StartPose, key| (start.head.x, start.head.y, start.heading as u8, Key::to_index(key));
        let mut predecessors = BTreeMap::<_, Vec<_>>::new();
        let mut stack = vec![(board.starts[0], None)];
        while let Some((from, key)) = stack.pop() {
            for heading in from.heading.list_legal_turns() {
                let Some(head) = board.next_cell(from.head, heading).filter(|&cell| board.is_passable(cell, key))
                else {
                    continue;
                };
                let next = (StartPose { head, heading }, board.features.get_key_at(head).or(key));
                let sources = predecessors.entry(id(next.0, next.1)).or_default();
                if sources.is_empty() {
                    stack.push(next);
                }
                sources.push(id(from, key));
            }
        }
        let start_cell = board.starts[0].get_cell_ahead(1);
        let mut can_reach_start: Vec<_> =
            predecessors.keys().copied().filter(|&(x, y, ..)| cell(x, y) == start_cell).collect();
        while let Some(node) = can_reach_start.pop() {
            can_reach_start.extend(predecessors.remove(&node).unwrap_or_default());
        }
        assert_eq!(predecessors.keys().next(), None, "{name}");
    }
}

#[test]
fn first_seven_steps_of_every_level_are_safe() {
    for Level { name, board } in iter_campaign_levels() {
        let mut fixture = GameFixture::new(board, Goal::FillBoard, 0);
        fixture.run_steps(7);
        assert_eq!(fixture.list_crash_causes(), [None], "{name}");
    }
}

#[test]
fn wall_density_increases_over_first_five_worlds() {
    let mut wall_adjacent_counts = [0; 5];
    for (number, Level { board, .. }) in (1..=MAZE_LEVEL_COUNT).zip(iter_campaign_levels()) {
        wall_adjacent_counts[levels::get_world(number) as usize] +=
            (board.walls.dilate(None) & board.list_reachable_cells()).count();
    }
    assert!(wall_adjacent_counts.is_sorted(), "cells beside a wall: {wall_adjacent_counts:?}");
}
