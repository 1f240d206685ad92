//! The AI player's success rates in each mode.

use super::*;
use crate::snake::ai_player::Skill;
use crate::snake::demo::DEMO_BOARD_SIZE;
use crate::snake::game::RoundOutcome;
use crate::snake::grid::MAX_BOARD_SIZE;
use crate::snake::levels;
use crate::snake::options::BoardSize;

fn ai_fills_board(size: Point, wraps: bool, seed: u64) -> bool {
    let mut fixture = GameFixture::new(Board { wraps, ..Board::empty(size, 1) }, Goal::FillBoard, seed);
    fixture.run_ai(200_000);
    fixture.game.players[0].body.length == size.x * size.y && fixture.game.outcome == Some(RoundOutcome::Winner(0))
}

#[test]
fn ai_fills_full_board_on_100_seeds() {
    assert_eq!((0..100).find(|&seed| !ai_fills_board(MAX_BOARD_SIZE, false, seed)), None);
}

#[test]
fn ai_fills_demo_board_with_solid_and_wrapping_edges() {
    assert_eq!((0..40).find(|&seed| !ai_fills_board(DEMO_BOARD_SIZE, seed % 2 == 1, seed)), None);
}

#[test]
fn ai_clears_every_level_mostly_within_par() {
    for number in 1..=levels::LEVEL_COUNT {
        let mut within_par = 0;
        for seed in 0..10 {
            let mut fixture = GameFixture::new(
                levels::load_level(number).board,
                Goal::Apples(levels::get_apple_target(number)),
                seed,
            );
            fixture.run_ai(5_000);
            assert_eq!(fixture.game.outcome, Some(RoundOutcome::Winner(0)), "level {number}, seed {seed}");
            within_par += i32::from(fixture.game.step_count <= levels::get_par_steps(number));
        }
        assert!(within_par >= 6, "level {number}: {within_par} of 10");
    }
}

#[test]
fn ai_versus_rounds_are_balanced_across_seats() {
    const ROUND_COUNT: i32 = 80;
    let mut wins = [0; MAX_SNAKE_COUNT];
    let mut step_count = 0;
    let mut apples_eaten = 0;
    for seed in 0..ROUND_COUNT {
        let mut fixture =
            GameFixture::new(Board::empty(MAX_BOARD_SIZE, 4), Goal::LastAlive { human_count: 4 }, seed as u64);
        fixture.run_ai(3_000);
        if let RoundOutcome::Winner(winner) = fixture.game.outcome.expect("the round must end within 3,000 steps") {
            wins[winner] += 1;
        }
        step_count += fixture.game.step_count;
        apples_eaten += fixture.game.apples_eaten;
    }
    assert!(wins.iter().all(|&wins| wins >= ROUND_COUNT / 10), "{wins:?}");
    assert!(
        (200..1_000).contains(&(step_count / ROUND_COUNT)) && apples_eaten / ROUND_COUNT >= 10,
        "{step_count} steps, {apples_eaten} apples"
    );
}

#[test]
fn ai_fills_small_and_medium_boards() {
    assert_eq!(
        (0..20).find(|&seed| !ai_fills_board(
            [BoardSize::Small, BoardSize::Medium][seed as usize % 2].dimensions(),
            false,
            seed
        )),
        None
    );
}

#[test]
fn higher_skill_wins_more_than_twice_as_often() {
    for pair in Skill::ALL.windows(2) {
        let mut wins = [0; 2];
        for seed in 0..60 {
            let mut fixture =
                GameFixture::new(Board::empty(MAX_BOARD_SIZE, 2), Goal::LastAlive { human_count: 2 }, seed);
            let swap = seed as usize % 2;
            fixture.ai_players[swap] = AiPlayer::new(pair[0]);
            fixture.ai_players[1 - swap] = AiPlayer::new(pair[1]);
            fixture.run_ai(5_000);
            if let Some(RoundOutcome::Winner(winner)) = fixture.game.outcome {
                wins[winner ^ swap] += 1;
            }
        }
        assert!(wins[1] > 2 * wins[0], "{pair:?}: {wins:?}");
    }
}
