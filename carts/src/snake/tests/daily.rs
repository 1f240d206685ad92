//! Daily level generation, and seeded fruit spawning.

use std::collections::BTreeSet;

use oxcade_core::runtime_api::BootConfig;

use super::cart_fixture::{CartFixture, make_finished_command};
use super::*;
use crate::snake::daily::{DailyLevel, DailyModifier};
use crate::snake::fruit_spawner::FruitSpawner;
use crate::snake::grid::MAX_BOARD_SIZE;

#[test]
fn daily_boards_are_unique_solvable_and_use_their_modifier() {
    let days: Vec<DailyLevel> = (0..25).map(DailyLevel::new).collect();
    for day in &days {
        let board = &day.board;
        let features = &day.board.features;
        let has_modifier = match day.modifier {
            DailyModifier::Portals => features.portals[0].is_some(),
            DailyModifier::OpenEdges => !features.open_edges.is_empty(),
            DailyModifier::Keys => !features.locks[1].gates.is_empty(),
            DailyModifier::Wasps => features.swarm.wasps.len() == 6,
            DailyModifier::SpeedUp => features.is_empty(),
        };
        assert!(has_modifier && day.is_solved_by_ai(), "{day:?}");
        assert_eq!(
            board.list_fruit_cells().count() + (board.walls | features.cells()).count(),
            MAX_BOARD_SIZE.x * MAX_BOARD_SIZE.y
        );
        let mut fixture = GameFixture::new(board.clone(), Goal::FillBoard, 0);
        fixture.run_steps(8);
        assert_eq!(fixture.list_crash_causes(), [None]);
    }
    let checksums = days.iter().map(|day| Level { name: Default::default(), board: day.board.clone() }.checksum());
    assert_eq!(checksums.collect::<BTreeSet<_>>().len(), days.len());
    assert!(DailyModifier::ALL.iter().all(|&modifier| days.iter().any(|day| day.modifier == modifier)));
}

#[test]
fn daily_board_checksums_are_stable() {
    let checksums =
        (0..12).map(DailyLevel::new).map(|day| Level { name: Default::default(), board: day.board }.checksum());
    assert_eq!(
        checksums.collect::<Vec<_>>().join(" "),
        "7eb141 6f4093 99600f 06a931 e8d166 c7132a e139a2 6c5e1c d1157a fd1563 82460c 79ea7a"
    );
}

#[test]
fn seeded_apples_spawn_in_same_cell_unless_occupied() {
    let mut same_count = 0;
    let mut different_count = 0;
    for seed in 0..20 {
        // For each of two games: every apple's cell, and the free cells when it spawned.
        let [first_spawns, second_spawns] = [1, 2].map(|player| {
            let mut fixture = GameFixture::new(Board::empty(MAX_BOARD_SIZE, 1), Goal::FillBoard, seed * 2 + player);
            fixture.game = Game::with_spawner(
                Board::empty(MAX_BOARD_SIZE, 1),
                Goal::FillBoard,
                FruitSpawner::Seeded(seed),
                &mut fixture.rng,
            );
            [(); 40].map(|()| {
                let apples_eaten = fixture.game.apples_eaten;
                let game = &fixture.game;
                let spawn =
                    (game.apple.unwrap(), game.list_free_cells() - game.bonus.iter().map(|bonus| bonus.cell).collect());
                while fixture.game.apples_eaten == apples_eaten {
                    fixture.run_ai(fixture.game.step_count + 1);
                }
                spawn
            })
        });
        for ((first_apple, first_free), (second_apple, second_free)) in first_spawns.into_iter().zip(second_spawns) {
            assert!(
                first_apple == second_apple || !first_free.contains(second_apple) || !second_free.contains(first_apple)
            );
            if first_apple == second_apple {
                same_count += 1;
            } else {
                different_count += 1;
            }
        }
    }
    assert!(
        different_count > 0 && same_count > 10 * different_count,
        "{same_count} apples spawned in the same cell, and {different_count} did not"
    );
}

#[test]
fn daily_game_ignores_options_and_uses_daily_score_table() {
    let [with_defaults, with_options] = ["", "mode=versus speed=5 edges=wrap"].map(|options| {
        let mut cart = CartFixture::new(options, BootConfig { day: Some(20_000), ..BootConfig::default() });
        let preview = cart.format_state("walls apple");
        cart.tap_buttons(&[Button::A]);
        assert_eq!(cart.format_state("walls apple"), preview);
        cart.wait_for_phase("lost");
        assert_eq!(cart.commands, [make_finished_command("Daily", cart.get_number("score"))]);
        cart.tap_buttons(&[Button::A]);
        (cart.format_state("phase mode apples_left walls portals"), cart.run.ticks())
    });
    assert!(with_defaults == with_options && with_defaults.0.starts_with("ready daily 25"), "{with_defaults:?}");
}
