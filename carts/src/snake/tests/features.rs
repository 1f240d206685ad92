//! The rules and the parsing of portals, open edges, keys, gates and wasps.

use Heading::{Down, Left, Right, Up};

use super::*;
use crate::snake::features::Key;
use crate::snake::wasps::STEPS_PER_CELL;

/// Parses the space-separated `rows`, appends a row that holds the apple, and steps once for each of `turns`.
fn play_turns(rows: &str, turns: &[Heading]) -> GameFixture {
    let width = rows.split(' ').next().unwrap().len();
    let mut fixture =
        GameFixture::new(parse_board(&format!("{}\n{:.>width$}", rows.replace(' ', "\n"), '*')), Goal::FillBoard, 0);
    for &turn in turns {
        fixture.queue_turn(0, turn);
        fixture.run_steps(1);
    }
    fixture
}

#[test]
fn portal_preserves_heading() {
    let mut fixture = play_turns("..>1.... ........ ....1...", &[]);
    assert_eq!(fixture.run_steps(1), StepResult::Teleported);
    assert_eq!(fixture.body_cells(0), [cell(5, 2), cell(2, 0), cell(1, 0)]);
    fixture.run_steps(2);
    assert_eq!(fixture.body_cells(0), [cell(7, 2), cell(6, 2), cell(5, 2)]);
}

#[test]
fn obstacle_behind_portal_exit_causes_crash() {
    for (rows, cause) in [
        ("..>1. ..... ..1#.", CrashCause::Wall),
        ("..>1. ..... ....1", CrashCause::Edge),
        ("..>1. ....2 ..12.", CrashCause::Wall),
    ] {
        assert_eq!(play_turns(rows, &[Right]).list_crash_causes(), [Some(cause)], "{rows}");
    }
}

#[test]
fn only_marked_edge_cells_wrap() {
    let rows = "~..>~ ..... .....";
    assert_eq!(play_turns(rows, &[Right, Right]).body_cells(0), [cell(0, 0), cell(4, 0), cell(3, 0)]);
    assert_eq!(play_turns(rows, &[Right, Up]).list_crash_causes(), [Some(CrashCause::Edge)]);
    assert_eq!(play_turns(rows, &[Down, Right, Right]).list_crash_causes(), [Some(CrashCause::Edge)]);
}

#[test]
fn gate_is_open_only_while_its_key_is_held() {
    assert_eq!(play_turns("..>.A.. a...... .......", &[Right; 2]).list_crash_causes(), [Some(CrashCause::Gate)]);
    assert_eq!(play_turns("..>aA.. ....... .......", &[Right; 3]).list_crash_causes(), [None]);
    let mut fixture = play_turns("..>abA. B...... .......", &[Right]);
    assert_eq!(fixture.run_steps(1), StepResult::TookKey(Key::Blue, Some(Key::Gold)));
    assert_eq!(
        (fixture.run_steps(1), fixture.list_crash_causes()),
        (StepResult::Crashed, vec![Some(CrashCause::Gate)])
    );
}

#[test]
fn closing_gate_does_not_crash_body() {
    assert_eq!(play_turns("..>aAb... B........ .........", &[Right; 6]).list_crash_causes(), [None]);
}

#[test]
fn fruit_spawns_behind_gate_only_if_key_is_reachable() {
    let count_fruit_cells =
        |key_row| parse_board(&format!("..>.A..\n{key_row}\n....#..\n....#..")).list_fruit_cells().count();
    assert_eq!((count_fruit_cells("a...#.."), count_fruit_cells("....#.a")), (23, 16));
}

fn trace_wasp_route(rows: &str, cell_count: i32) -> Vec<(i32, i32)> {
    let board = play_turns(rows, &[]).game.board;
    let cells = (0..cell_count).map(|index| board.features.swarm.wasps[0].get_waypoint_at(index * STEPS_PER_CELL).0);
    cells.map(|cell| (cell.x, cell.y)).collect()
}

#[test]
fn wasp_route_follows_lines_loops_and_crossings() {
    assert_eq!(trace_wasp_route("..>.. -o-.. .....", 6), [(1, 1), (2, 1), (1, 1), (0, 1), (1, 1), (2, 1)]);
    assert_eq!(trace_wasp_route("..>.. o+... ++...", 6), [(0, 1), (1, 1), (1, 2), (0, 2), (0, 1), (1, 1)]);
    assert_eq!(trace_wasp_route("..>.|. ...o+- ....|.", 6), [(3, 1), (4, 1), (5, 1), (4, 1), (3, 1), (4, 1)]);
}

#[test]
fn wasp_collides_with_head_but_not_body() {
    for rows in ["..>----o ........ ........", "..>-----o ......... .........", "..>------o .......... .........."] {
        let mut fixture = play_turns(rows, &[]);
        while fixture.run_steps(1) == StepResult::Moved {}
        assert_eq!(fixture.list_crash_causes(), [Some(CrashCause::Wasp)], "{rows}");
    }
    let crossed = play_turns("...o.... ...|.... ..>|....", &[Right; 3]);
    assert!(crossed.game.board.features.swarm.collides_at(crossed.body_cells(0)[2], 3));
    assert_eq!(crossed.list_crash_causes(), [None]);
}

#[test]
fn feature_parse_errors_include_line_and_hint() {
    for (row, message) in [
        (".1...", "portal 1 has no other end"),
        ("2.2.2", "portal 2 has a third end"),
        ("5...5", "'5' is not a level tile"),
        ("~....", "the open edge in column 1 leads nowhere"),
        ("..~..", "the open edge in column 3 leads nowhere"),
        ("a..B.", "key 'a' has no gate"),
        ("...C.", "gate 'C' has no key"),
        ("d..D.", "'d' is not a level tile"),
        (".o|..", "a wasp has no track"),
        ("---..", "this track has no wasp"),
        ("*...*", "there is a second apple; the first is on line 4"),
    ] {
        let problem = Level::parse(&format!("; note\n..>..\n\n{row}\n.....\n.....")).unwrap_err();
        assert_eq!(problem.to_string().lines().next(), Some(&*format!("line 4: {message}")));
        assert!(problem.hint.is_some(), "{message}");
    }
    let parse_error = |text: &str| Level::parse(text).unwrap_err().to_string();
    assert!(parse_error("..>.\n....\n####\n.*..").starts_with("line 4: the snake cannot get to the apple"));
    assert!(parse_error("a.>A\n....\n....\n....").starts_with("line 1: there is no room for the snake's body"));
    assert!(
        parse_error(&format!("..>...\n{}", "o-o-o-\n".repeat(14))).starts_with("line 15: there are more than 40 wasps")
    );
}

#[test]
fn every_feature_changes_level_checksum() {
    let rows = [".....", "1...1", "2...2", "~...~", "a...A", "A...a", "b...B", "o-...", "-o...", "o+...", "*...."];
    let checksums = rows.map(|row| Level::parse(&format!("..>..\n{row}\n.....\n.....")).unwrap().checksum());
    assert_eq!(std::collections::BTreeSet::from(checksums).len(), rows.len());
}

#[test]
fn portal_can_be_entered_from_any_side() {
    let fixture = play_turns("..>1.... ........ ....1...", &[Right, Up, Left, Down]);
    assert_eq!(fixture.body_cells(0), [cell(3, 1), cell(4, 1), cell(5, 1)]);
}
