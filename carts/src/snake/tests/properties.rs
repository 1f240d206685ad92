//! Property tests on seeded random games and level files.

use std::collections::VecDeque;

use oxcade_core::runtime_api::BootConfig;

use super::cart_fixture::CartFixture;
use super::*;
use crate::snake::grid::{CellSet, MAX_BOARD_SIZE};

/// Generates a small level with random walls, which may fail to parse.
fn generate_level_text(rng: &mut Rng) -> String {
    let (width, height) = (rng.range(3..=9), rng.range(3..=7));
    let head = cell(rng.below(width), rng.below(height));
    let tile = |position: Point| {
        let tiles: &[u8] = if position == head { b"^v<>" } else { b"#....." };
        format!("{}{}", char::from(*rng.pick(tiles).unwrap()), if position.x == width - 1 { "\n" } else { "" })
    };
    Rect::new(0, 0, width, height).points().map(tile).collect()
}

#[test]
fn body_matches_deque_model_on_random_levels() {
    let mut rng = Rng::new(1);
    let mut apple_count = 0;
    for seed in 0..4_000 {
        let Ok(level) = Level::parse(&generate_level_text(&mut rng)) else { continue };
        let mut fixture = GameFixture::new(Board { wraps: rng.chance(50), ..level.board }, Goal::FillBoard, seed);
        let board = fixture.game.board.clone();
        let mut model = VecDeque::from(fixture.body_cells(0));
        while fixture.game.outcome.is_none() && fixture.game.step_count < 200 {
            let random_heading = *rng.pick(&fixture.game.players[0].body.heading().list_legal_turns()).unwrap();
            let heading = if rng.chance(5) {
                random_heading
            } else {
                AiPlayer::default().choose_heading(&fixture.game, 0, &mut rng)
            };
            let mut next = model.clone();
            let head = board.next_cell(model[0], heading);
            if head != fixture.game.apple {
                next.pop_back();
            }
            let head = head.filter(|&cell| !board.walls.contains(cell) && !next.contains(&cell));
            fixture.queue_turn(0, heading);
            assert_eq!(fixture.run_steps(1) == StepResult::Crashed, head.is_none());
            if let Some(head) = head {
                next.push_front(head);
                model = next;
            }
            assert_eq!(model, fixture.body_cells(0));
        }
        apple_count += fixture.game.apples_eaten;
    }
    assert!(apple_count > 5_000, "only {apple_count} apples were eaten");
}

#[test]
fn crashes_are_independent_of_snake_order() {
    for seed in 0..300 {
        let board = Board { wraps: true, ..Board::empty(cell(12, 8), 4) };
        let mut fixture = GameFixture::new(board, Goal::LastAlive { human_count: 4 }, seed);
        while fixture.game.outcome.is_none() {
            let mut turns = [(); MAX_SNAKE_COUNT].map(|()| fixture.rng.pick(&Heading::ALL).copied());
            let mut mirror = fixture.game.clone();
            mirror.players.reverse();
            let results = fixture.game.step(turns, &mut fixture.rng);
            turns.reverse();
            assert!(mirror.step(turns, &mut fixture.rng).into_iter().rev().eq(results), "seed {seed}");
            assert_eq!(invariants::check_invariants(&fixture.game), Ok(()));
        }
    }
}

#[test]
fn obstacles_keep_floor_connected_and_start_lanes_clear() {
    for seed in 0..100 {
        let mut board = Board::empty(MAX_BOARD_SIZE, seed as usize % MAX_SNAKE_COUNT + 1);
        board.add_random_obstacles(&mut Rng::new(seed));
        let floor = CellSet::from_rect(board.bounds()) - board.walls;
        assert!(board.walls.count() >= 40 && board.list_reachable_cells() == floor, "seed {seed}");
        assert!(board.starts.iter().all(|start| (-2..=9).all(|cells| floor.contains(start.get_cell_ahead(cells)))));
    }
}

#[test]
fn invariants_detect_corrupted_game() {
    let corruptions: [fn(&mut Game); 4] = [
        |game| game.apple = None,
        |game| game.apple = Some(game.players[0].body.head),
        |game| game.players[0].body.length += 1,
        |game| game.apples_eaten += 1,
    ];
    for corrupt in corruptions {
        let mut game = GameFixture::new(Board::empty(MAX_BOARD_SIZE, 1), Goal::FillBoard, 0).game;
        corrupt(&mut game);
        assert!(invariants::check_invariants(&game).is_err());
    }
}

#[test]
fn random_feature_levels_preserve_invariants_and_draw_without_panic() {
    let mut rng = Rng::new(2);
    let mut screen = Screen::new();
    let mut level_count = 0;
    let mut event_counts = [0; 4];
    for seed in 0..1_500 {
        let mut tiles = generate_level_text(&mut rng).into_bytes();
        let width = tiles.iter().position(|&tile| tile == b'\n').unwrap();
        for tile in *b"1122aA" {
            let floor: Vec<usize> = (0..tiles.len()).filter(|&index| tiles[index] == b'.').collect();
            if let Some(&index) = rng.pick(&floor) {
                tiles[index] = tile;
            }
        }
        let mut level_text = String::from_utf8(tiles).unwrap();
        level_text += &format!("~o{:-<inner$}~", "", inner = width - 3);
        let Ok(level) = Level::parse(&level_text) else { continue };
        let mut fixture = GameFixture::new(Board { wraps: rng.chance(50), ..level.board }, Goal::FillBoard, seed);
        while fixture.game.outcome.is_none() && fixture.game.step_count < 40 {
            let random_heading = *rng.pick(&fixture.game.players[0].body.heading().list_legal_turns()).unwrap();
            fixture.queue_turn(
                0,
                if rng.chance(10) {
                    random_heading
                } else {
                    AiPlayer::default().choose_heading(&fixture.game, 0, &mut rng)
                },
            );
            let step = fixture.run_steps(1);
            let cause = fixture.list_crash_causes()[0];
            let events = [
                step == StepResult::Teleported,
                matches!(step, StepResult::TookKey(..)),
                cause == Some(CrashCause::Gate),
                cause == Some(CrashCause::Wasp),
            ];
            for (count, has_happened) in event_counts.iter_mut().zip(events) {
                *count += i32::from(has_happened);
            }
        }
        level_count += 1;
        if level_count % 10 == 0 {
            let mut cart =
                CartFixture::new("speed=5", BootConfig { file: Some(level_text.into()), ..BootConfig::default() });
            cart.tap_buttons(&[Button::A]);
            for _ in 0..8 {
                cart.run_ticks(15);
                cart.run.draw(&mut screen);
            }
        }
    }
    assert!(level_count > 100 && event_counts.iter().all(|&count| count > 0), "{level_count} levels, {event_counts:?}");
}
