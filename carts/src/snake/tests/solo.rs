//! The simulation of a single snake.

use Heading::{Down, Left, Right, Up};

use super::*;
use crate::snake::game::{BONUS_LIFETIME_STEPS, Bonus, Fruit, RoundOutcome};
use crate::snake::grid::MAX_BOARD_SIZE;

const SMALL_LEVEL: &str = "
    ........
    ..>.....
    ........
    ...#....";

/// Creates a game on `board` with the apple in the last free cell, away from the snake.
fn create_solo_game(board: Board) -> GameFixture {
    let mut fixture = GameFixture::new(board, Goal::FillBoard, 0);
    fixture.game.apple = fixture.game.list_free_cells().iter().last();
    fixture
}

fn apply_turns(mut fixture: GameFixture, turns: &[Heading]) -> GameFixture {
    for &turn in turns {
        fixture.queue_turn(0, turn);
    }
    fixture.run_steps(turns.len() as i32);
    fixture
}

fn create_game_with_length(length: i32) -> GameFixture {
    let mut fixture = create_solo_game(parse_board(SMALL_LEVEL));
    for _ in 3..length {
        fixture.feed_apple(0);
    }
    fixture.game.apple = Some(cell(7, 3));
    fixture
}

#[test]
fn snake_starts_with_three_segments_that_follow_head() {
    assert_eq!(create_game_with_length(3).body_cells(0), [cell(2, 1), cell(1, 1), cell(0, 1)]);
    assert_eq!(apply_turns(create_game_with_length(3), &[Down]).body_cells(0), [cell(2, 2), cell(2, 1), cell(1, 1)]);
}

#[test]
fn two_queued_turns_reverse_direction() {
    assert_eq!(apply_turns(create_game_with_length(3), &[Up, Left]).body_cells(0)[0], cell(1, 0));
}

#[test]
fn turn_queue_drops_reversed_and_repeated_turns() {
    let mut fixture = create_game_with_length(3);
    for turn in [Left, Right, Up, Up, Down] {
        fixture.queue_turn(0, turn);
    }
    fixture.run_steps(1);
    assert_eq!((fixture.body_cells(0)[0], fixture.turn_queues[0].pop()), (cell(2, 0), None));
}

#[test]
fn step_ignores_reversing_turn() {
    let mut fixture = create_game_with_length(3);
    fixture.game.step([Some(Left); MAX_SNAKE_COUNT], &mut fixture.rng);
    assert_eq!(fixture.body_cells(0)[0], cell(3, 1));
}

#[test]
fn eating_apple_scores_grows_and_spawns_next_apple() {
    let mut fixture = create_game_with_length(3);
    assert_eq!(fixture.feed_apple(0), StepResult::Ate(Fruit::Apple, 10));
    assert_eq!(fixture.body_cells(0), [cell(3, 1), cell(2, 1), cell(1, 1), cell(0, 1)]);
    assert!(fixture.game.list_free_cells().contains(fixture.game.apple.unwrap()));
}

#[test]
fn edge_crash_ends_game_without_moving_snake() {
    let mut fixture = apply_turns(create_game_with_length(3), &[Up]);
    let expected = fixture.body_cells(0);
    assert_eq!(fixture.run_steps(1), StepResult::Crashed);
    assert_eq!(
        (fixture.list_crash_causes()[0], fixture.game.outcome),
        (Some(CrashCause::Edge), Some(RoundOutcome::NoWinner))
    );
    assert_eq!(fixture.body_cells(0), expected);
}

#[test]
fn entering_wall_crashes() {
    assert_eq!(
        apply_turns(create_game_with_length(3), &[Down, Right, Down]).list_crash_causes(),
        [Some(CrashCause::Wall)]
    );
}

#[test]
fn entering_own_body_crashes() {
    assert_eq!(
        apply_turns(create_game_with_length(5), &[Up, Left, Down]).list_crash_causes(),
        [Some(CrashCause::OwnBody)]
    );
}

#[test]
fn entering_vacated_tail_cell_is_safe() {
    assert_eq!(apply_turns(create_game_with_length(4), &[Up, Left, Down]).list_crash_causes(), [None]);
}

#[test]
fn wrapping_edge_moves_head_to_opposite_side() {
    let mut fixture = apply_turns(create_solo_game(Board { wraps: true, ..parse_board(SMALL_LEVEL) }), &[Up]);
    fixture.run_steps(1);
    assert_eq!(fixture.body_cells(0), [cell(2, 3), cell(2, 0), cell(2, 1)]);
}

#[test]
fn fifth_apple_spawns_bonus_fruit() {
    let mut fixture = create_solo_game(Board::empty(MAX_BOARD_SIZE, 1));
    let bonuses = [(); 5].map(|()| {
        fixture.feed_apple(0);
        fixture.game.bonus.map(Bonus::points)
    });
    assert_eq!(bonuses, [None, None, None, None, Some(50)]);
}

#[test]
fn bonus_fruit_points_decay_and_add_no_segment() {
    for (steps_left, points) in [(BONUS_LIFETIME_STEPS, 50), (1, 25)] {
        let mut fixture = create_game_with_length(3);
        fixture.game.bonus = Some(Bonus { cell: cell(3, 1), fruit: Fruit::Bonus(0), steps_left });
        fixture.run_steps(1);
        assert_eq!((fixture.game.players[0].score, fixture.body_cells(0).len(), fixture.game.bonus), (points, 3, None));
        assert_eq!((fixture.game.apples_eaten, fixture.game.bonuses_eaten), (0, 1));
    }
}

#[test]
fn bonus_fruit_expires() {
    let mut fixture = create_game_with_length(3);
    fixture.game.bonus = Some(Bonus { cell: cell(0, 0), fruit: Fruit::Bonus(0), steps_left: 2 });
    let is_present = [(); 2].map(|()| fixture.run_steps(1) == StepResult::Moved && fixture.game.bonus.is_some());
    assert_eq!(is_present, [true, false]);
}

#[test]
fn filling_reachable_cells_wins_and_last_apple_replaces_bonus() {
    let mut fixture = create_solo_game(parse_board("..>.#.\n.####.\n######\n......"));
    assert_eq!(fixture.game.apple, Some(cell(3, 0)), "enclosed cells and the cell behind the tail must be unreachable");
    fixture.run_steps(1);
    assert_eq!((fixture.game.outcome, fixture.game.apple), (Some(RoundOutcome::Winner(0)), None));

    let mut fixture = create_solo_game(parse_board("..>..\n#####\n#####\n#####"));
    fixture.game.bonus = Some(Bonus { cell: cell(4, 0), fruit: Fruit::Bonus(0), steps_left: 9 });
    fixture.feed_apple(0);
    assert_eq!((fixture.game.apple, fixture.game.bonus), (Some(cell(4, 0)), None));
}

#[test]
fn reaching_apple_target_wins_level() {
    let mut fixture = GameFixture::new(parse_board(SMALL_LEVEL), Goal::Apples(2), 0);
    fixture.feed_apple(0);
    assert_eq!(fixture.game.outcome, None);
    fixture.feed_apple(0);
    assert_eq!((fixture.game.outcome, fixture.game.players[0].score), (Some(RoundOutcome::Winner(0)), 120));
}
