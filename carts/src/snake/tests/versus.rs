//! The simulation of several snakes.

use Heading::{Down, Left, Right, Up};

use super::*;
use crate::snake::board::StartPose;
use crate::snake::game::{AUTO_GROWTH_INTERVAL, RoundOutcome};
use crate::snake::grid::MAX_BOARD_SIZE;

fn create_versus_game(human_count: usize, starts: &[(i32, i32, Heading)]) -> GameFixture {
    let starts = starts.iter().map(|&(x, y, heading)| StartPose { head: cell(x, y), heading }).collect();
    let mut fixture =
        GameFixture::new(Board { starts, ..Board::empty(MAX_BOARD_SIZE, 1) }, Goal::LastAlive { human_count }, 0);
    fixture.game.apple = Some(cell(37, 19));
    fixture
}

#[test]
fn head_on_crash_is_draw_at_distance_one_or_two() {
    for x in [6, 7] {
        let mut fixture = create_versus_game(2, &[(5, 5, Right), (x, 5, Left)]);
        fixture.run_steps(1);
        assert_eq!(
            (fixture.list_crash_causes(), fixture.game.outcome),
            (vec![Some(CrashCause::HeadOn); 2], Some(RoundOutcome::NoWinner))
        );
    }
}

#[test]
fn apple_is_not_eaten_in_head_on_crash() {
    let mut fixture = create_versus_game(2, &[(5, 5, Right), (6, 4, Down)]);
    assert_eq!((fixture.feed_apple(0), fixture.game.apples_eaten), (StepResult::Crashed, 0));
}

#[test]
fn crashing_into_opponent_loses_round() {
    let mut fixture = create_versus_game(2, &[(5, 5, Right), (6, 4, Up)]);
    fixture.run_steps(1);
    assert_eq!(
        (fixture.list_crash_causes(), fixture.game.outcome),
        (vec![Some(CrashCause::Opponent(1)), None], Some(RoundOutcome::Winner(1)))
    );
}

#[test]
fn opponent_tail_cell_is_safe_unless_opponent_grows() {
    let create_game = || create_versus_game(2, &[(5, 5, Right), (6, 3, Up)]);
    assert_eq!((create_game().run_steps(1), create_game().feed_apple(1)), (StepResult::Moved, StepResult::Crashed));
}

#[test]
fn crashed_snake_has_no_collision() {
    let mut fixture = create_versus_game(3, &[(2, 1, Right), (5, 0, Up), (5, 9, Right)]);
    fixture.run_steps(5);
    assert_eq!((fixture.list_crash_causes(), fixture.game.outcome), (vec![None, Some(CrashCause::Edge), None], None));
}

#[test]
fn highest_scoring_ai_wins_when_no_human_is_alive() {
    let mut fixture = create_versus_game(1, &[(5, 0, Up), (5, 7, Right), (5, 9, Right), (5, 11, Right)]);
    fixture.feed_apple(2);
    assert_eq!(fixture.game.outcome, Some(RoundOutcome::Winner(2)));
}

#[test]
fn versus_snakes_grow_without_eating() {
    let mut fixture = create_versus_game(2, &[(5, 5, Right), (5, 7, Right)]);
    fixture.run_steps(AUTO_GROWTH_INTERVAL);
    assert_eq!([fixture.body_cells(0).len(), fixture.body_cells(1).len()], [4, 4]);
}
