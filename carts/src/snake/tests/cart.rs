//! The cart's phases, options and score tables, through the runtime.

use Button::{A, B, Down, Up};
use oxcade_core::runtime_api::{BootConfig, CartCommand};

use super::cart_fixture::{CartFixture, make_finished_command};
use super::*;
use crate::snake::game_over::SLIDE_IN_TICKS;
use crate::snake::gameplay::READY_TICKS;
use crate::snake::level_file::FILE_KIND;
use crate::snake::round::StepRate;

#[test]
fn game_without_input_crashes_at_edge_and_finishes_once() {
    let mut cart = CartFixture::new("", BootConfig::default());
    assert_eq!(cart.format_state("phase score board snake walls"), "title 0 [38,20] [[6,9],[5,9],[4,9]] []");
    cart.tap_buttons(&[A]);
    assert_eq!(cart.format_state("phase"), "ready");
    cart.run_ticks(600);
    assert_eq!(cart.format_state("phase crash snake"), "lost edge [[37,9],[36,9],[35,9]]");
    assert_eq!(cart.commands, [make_finished_command("Classic, speed 3", 0)]);
}

#[test]
fn turn_pressed_during_countdown_is_queued() {
    let mut cart = CartFixture::start_game("");
    cart.tap_buttons(&[Up]);
    cart.run_ticks(READY_TICKS);
    assert_eq!(cart.format_state("phase snake"), "playing [[6,8],[6,9],[5,9]]");
}

#[test]
fn higher_speed_takes_fewer_ticks() {
    let ticks_to_the_edge = [1, 2, 3, 4, 5].map(|speed| {
        let mut cart = CartFixture::start_game(&format!("speed={speed}"));
        cart.wait_for_phase("lost");
        cart.run.ticks()
    });
    assert!(ticks_to_the_edge.is_sorted_by(|slow, fast| slow > fast), "{ticks_to_the_edge:?}");
}

#[test]
fn game_over_menu_ignores_directions_while_sliding_in() {
    for (delay, buttons, phase) in
        [(0, [Down, A], "ready"), (SLIDE_IN_TICKS, [Down, A], "title"), (SLIDE_IN_TICKS, [Up, B], "title")]
    {
        let mut cart = CartFixture::start_game("");
        cart.wait_for_phase("lost");
        cart.run_ticks(delay);
        cart.tap_buttons(&buttons);
        assert_eq!(cart.format_state("phase"), phase);
    }
}

#[test]
fn speed_up_shortens_step_to_at_most_half() {
    let step_ticks = |speeds_up| {
        [0, 5, 6, 24, 500].map(|apples_eaten| StepRate { ticks_per_step: 8, speeds_up }.step_ticks(apples_eaten))
    };
    assert_eq!((step_ticks(true), step_ticks(false)), ([8, 8, 7, 4, 4], [8; 5]));
}

#[test]
fn score_table_depends_on_board_and_speed_options() {
    for (options, size, table) in [
        ("board=small", "[10,10]", "Small, speed 3"),
        ("board=medium obstacles=on speed-up=on", "[18,10]", "Medium blocks, speed 3+"),
        ("mode=versus board=small speed-up=on skill=hard first-to=1", "[38,20]", "Hard versus of 2, speed 3"),
    ] {
        let mut cart = CartFixture::start_game(options);
        cart.wait_for_phase("lost");
        assert_eq!(
            (&*cart.format_state("board"), cart.format_state("walls") != "[]"),
            (size, options.contains("obstacles"))
        );
        assert_eq!(cart.commands, [make_finished_command(table, cart.get_number("score"))]);
    }
}

#[test]
fn level_file_is_single_player_with_checksum_score_table() {
    let level_text = "..>.\n####\n....\n....";
    let mut cart =
        CartFixture::new("mode=versus people=2", BootConfig { file: Some(level_text.into()), ..BootConfig::default() });
    assert_eq!((cart.format_state("phase board apple").as_str(), cart.run.cart().players()), ("title [4,4] [3,0]", 1));
    cart.tap_buttons(&[A]);
    cart.wait_for_phase("won");
    let table = format!("Level {}, speed 3", Level::parse(level_text).unwrap().checksum());
    assert_eq!((cart.format_state("apple"), cart.commands), ("null".into(), vec![make_finished_command(&table, 110)]));
}

#[test]
fn named_level_file_names_score_table_and_title_opens_shelf() {
    let boot = || BootConfig {
        file: Some(FILE_KIND.example.into()),
        file_name: Some("Classic".into()),
        ..BootConfig::default()
    };
    let mut cart = CartFixture::new("", boot());
    cart.tap_buttons(&[A]);
    cart.wait_for_phase("lost");
    assert_eq!(cart.commands, [make_finished_command("Classic: speed 3", cart.get_number("score"))]);
    for mut cart in [CartFixture::new("", boot()), CartFixture::new("", BootConfig::default())] {
        cart.tap_buttons(&[Up, A]);
        assert_eq!(cart.commands, [CartCommand::ShowShelf]);
    }
}

#[test]
fn random_input_preserves_invariants_and_draws_without_panic() {
    let mut screen = Screen::new();
    let mut game_count = 0;
    for seed in 0..12 {
        let options = [
            "edges=wrap obstacles=on",
            "mode=levels level=20",
            "mode=versus snakes=4 people=2 first-to=1",
            "board=small",
            "mode=levels level=42",
            "mode=levels level=36",
        ];
        let mut cart =
            CartFixture::new(options[seed as usize % options.len()], BootConfig { seed, ..BootConfig::default() });
        let mut rng = Rng::new(seed);
        for _ in 0..300 {
            cart.tap_on_pad(rng.below(2) as u8, *rng.pick(&Button::ALL[..6]).unwrap());
            cart.run_ticks(rng.below(30));
            if rng.chance(20) {
                cart.run.draw(&mut screen);
                cart.run.draw_cover(&mut screen);
            }
        }
        for command in cart.commands {
            if let CartCommand::FinishGame { mode, .. } = command {
                assert!(mode.len() <= 28, "{mode}");
                game_count += 1;
            }
        }
    }
    assert!(game_count > 20, "only {game_count} games were played");
}
