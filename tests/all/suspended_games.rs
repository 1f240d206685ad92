//! Suspending and resuming a game in progress, for every way of leaving it.

use oxcade::Cartridge;
use oxcade::prelude::*;
use oxcade_lists::CARTS;

use crate::golden::template::Game;
use crate::support::{RESUME_DELAY_TICKS, SaveDataExt, TestPlayer, create_harness, create_key_down, create_key_up};

fn play_snake_to_score(score: i32) -> TestPlayer {
    let mut player = TestPlayer::boot("cart snake");
    player.tap_keys("Enter");
    player.play_snake_until("score", score);
    player
}

#[test]
fn closed_game_resumes_at_same_tick_and_is_counted() {
    let mut first = play_snake_to_score(20);
    first.close().unwrap();
    for header in ["cart snake", ""] {
        let mut second = TestPlayer::from_storage_of(&mut first, CARTS, header);
        second.tap_keys("Enter");
        assert_eq!(second.get_state(), first.get_state());
        second.play_snake_until("score", 30);
        second.run_until_game_over();
        assert_eq!(second.get_stored_results(), [(30, false)]);
        let replays: Vec<_> = second.get_stored_files().values().cloned().collect();
        assert_eq!((replays.len(), &create_harness().state(&replays[0])["score"]), (1, &30.into()));
        let mut third = TestPlayer::from_storage_of(&mut second, CARTS, "cart snake");
        third.tap_keys("Enter");
        assert_eq!((third.get_state_value("phase"), third.get_state_value("score")), ("ready".into(), 0.into()));
    }
}

#[test]
fn wrong_guesses_and_practice_flag_persist_after_process_kill() {
    let mut first = TestPlayer::boot("cart hangman");
    first.tap_keys("Enter");
    first.guess_wrong_letters(3);
    let mut second = TestPlayer::from_storage_of(&mut first, CARTS, "cart hangman");
    second.tap_keys("Enter");
    assert_eq!((second.get_state_value("lives"), second.get_secret_word()), (3.into(), first.get_secret_word()));
    second.hold_key("F8", 1);
    let mut third = TestPlayer::from_storage_of(&mut second, CARTS, "cart hangman");
    third.tap_keys("Enter");
    third.solve_word();
    assert!(matches!(third.get_stored_results()[..], [(_, true)]));
}

#[test]
fn game_is_suspended_on_picker_file_open_or_player_switch() {
    let suspend_actions: [fn(&mut TestPlayer); 3] = [
        |player| player.tap_keys("Escape ArrowUp Enter"),
        |player| {
            player.open_file("maze.txt", b"....\n..>.\n....\n....");
            // The game waits with the built-in levels, which are the row above the file on the shelf.
            player.wait_and_tap_keys("ArrowUp Enter");
            player.wait_and_tap_keys("ArrowUp Enter");
        },
        |player| {
            player.tap_keys("Escape ArrowUp ArrowUp Enter ArrowDown Enter KeyA Enter");
            player.wait_and_tap_keys("Enter");
            assert_eq!(
                (player.get_state_value("score"), player.console().save_data().current_player_name()),
                (0.into(), "a")
            );
            player.tap_keys("Escape ArrowUp ArrowUp Enter ArrowUp Enter");
        },
    ];
    for suspend in suspend_actions {
        let mut player = play_snake_to_score(10);
        let suspended_state = player.get_state();
        suspend(&mut player);
        assert_ne!(player.get_state(), suspended_state);
        player.wait_and_tap_keys("Enter");
        assert_eq!(player.get_state(), suspended_state);
    }
}

#[test]
fn script_resumes_suspended_game_without_host() {
    let game = "cart snake\ntap a\nwait 150";
    assert_eq!(create_harness().state(&format!("{game}\ntap start\ntap up a\ntap a")), create_harness().state(game));
}

#[test]
fn new_game_discards_suspended_game() {
    let mut second = TestPlayer::from_storage_of(&mut play_snake_to_score(10), CARTS, "cart snake");
    second.tap_keys("ArrowDown Enter");
    second.wait_and_tap_keys("ArrowDown Enter");
    second.run_until_game_over();
    assert_eq!((second.load_stored_data().count_open_games("snake"), second.get_stored_files().len()), (0, 0));
}

#[test]
fn cart_without_title_can_be_resumed() {
    let carts = [Cartridge::of::<Game>()];
    let mut first = TestPlayer::with_cart::<Game>("");
    first.hold_key("ArrowLeft", 200);
    first.close().unwrap();
    let mut second = TestPlayer::from_storage_of(&mut first, &carts, "");
    assert_eq!(second.get_screen_name(), "continue");
    second.tap_keys("Enter");
    second.run_ticks(RESUME_DELAY_TICKS);
    first.run_ticks(100);
    second.run_ticks(100);
    assert_eq!(second.draw().hash(), first.draw().hash());
}

#[test]
fn failed_resume_is_reported_once_and_preserves_replay_file() {
    let mut first = play_snake_to_score(10);
    for replay in first.storage().files.values_mut() {
        *replay = replay.replace("seed 0", "seed 1");
    }
    let mut second = TestPlayer::from_storage_of(&mut first, CARTS, "cart snake");
    second.tap_keys("Enter");
    assert_eq!((second.get_screen_name(), second.load_stored_data().count_open_games("snake")), ("message", 1));
    assert_eq!(second.get_stored_files().len(), 1);
}

#[test]
fn restart_requires_confirmation_and_skips_title() {
    let mut player = play_snake_to_score(10);
    player.select_pause_menu_row(1);
    assert_eq!(player.get_screen_name(), "restart");
    player.tap_keys("Enter Escape");
    assert_eq!((player.get_screen_name(), player.get_state_value("score")), ("cart", 10.into()));
    player.select_pause_menu_row(1);
    player.tap_keys("ArrowDown Enter");
    assert_eq!(
        (player.get_state_value("phase"), player.get_state_value("score"), player.get_stored_results()),
        ("ready".into(), 0.into(), vec![])
    );
    assert_eq!(player.load_stored_data().count_open_games("snake"), 1);
}

#[test]
fn hangman_restart_selects_new_word_and_resets_streak() {
    let mut player = TestPlayer::boot("cart hangman");
    player.tap_keys("Enter");
    player.solve_word();
    player.wait_and_tap_keys("Enter");
    let word = player.get_secret_word();
    player.run_ticks(30);
    player.select_pause_menu_row(1);
    player.tap_keys("ArrowDown Enter");
    assert_eq!((player.get_secret_word() == word, player.get_state_value("streak")), (false, 0.into()));
}

#[test]
fn resume_delay_freezes_unobscured_board_and_buffers_input() {
    let interruptions: [fn(&mut TestPlayer); 4] = [
        |player| player.tap_keys("Escape Enter"),
        |player| player.hold_key("KeyR", 3),
        |player| {
            player.open_file("empty.txt", Vec::new());
            player.tap_keys("Enter");
        },
        |player| {
            *player = TestPlayer::from_storage_of(player, CARTS, "cart snake");
            player.tap_keys("Enter");
        },
    ];
    for interrupt in interruptions {
        let mut player = TestPlayer::boot("cart snake");
        player.tap_keys("Enter");
        player.run_ticks(120);
        interrupt(&mut player);
        let snake = player.get_state_value("snake");
        let mut cart_screen = Screen::new();
        player.send_inputs([create_key_down("ArrowUp"), create_key_up("ArrowUp")]);
        player.run_ticks(TICKS_PER_SECOND as u32 / 2);
        assert_eq!(player.get_state_value("snake"), snake);
        player.console().timeline().unwrap().run().draw(&mut cart_screen);
        let board_pixel_count = (WIDTH * (HEIGHT - 14)) as usize;
        assert!(player.draw().indices()[..board_pixel_count] == cart_screen.indices()[..board_pixel_count]);
        player.run_ticks(30);
        assert_eq!(player.get_state_value("heading"), "up");
    }
}

#[test]
fn restart_during_rewind_starts_counted_game() {
    let mut player = TestPlayer::boot("cart hangman");
    player.tap_keys("Enter");
    player.run_ticks(60);
    player.receive(create_key_down("F8"));
    player.run_ticks(5);
    player.select_pause_menu_row(1);
    player.send_inputs([create_key_up("F8")]);
    player.tap_keys("ArrowDown Enter");
    let word = player.get_secret_word();
    player.run_ticks(20);
    assert!(!player.console().timeline().unwrap().run().is_practice());
    player.hold_key("F8", 30);
    assert_eq!(player.solve_word(), word);
    assert_eq!(create_harness().state(&player.take_screenshot_replay())["word"], word);
}

#[test]
fn paused_game_stays_resumable_after_another_console_starts_game() {
    let mut first = play_snake_to_score(10);
    first.set_focus(false);
    let mut second = TestPlayer::from_storage_of(&mut first, CARTS, "cart snake");
    second.tap_keys("ArrowDown Enter");
    second.wait_and_tap_keys("ArrowDown Enter");
    second.run_until_game_over();
    first.copy_storage_from(&mut second);
    first.close().unwrap();
    let mut third = TestPlayer::from_storage_of(&mut first, CARTS, "cart snake");
    third.tap_keys("Enter");
    assert_eq!(third.get_state(), first.get_state());
}

#[test]
fn paused_copy_does_not_replace_the_game_that_another_console_continued() {
    let mut first = play_snake_to_score(10);
    first.set_focus(false);
    let mut second = first.start_second_console("cart snake");
    second.tap_keys("Enter");
    second.play_snake_until("score", 30);
    second.close().unwrap();
    first.poll_journal();
    first.set_focus(true);
    first.run_ticks(5);
    first.close().unwrap();
    let mut third = TestPlayer::from_storage_of(&mut first, CARTS, "cart snake");
    third.tap_keys("Enter");
    assert_eq!(third.get_state(), second.get_state());
}

/// `check` fails from tick 10 on. Only the tools call `check`, so a player must not be affected.
#[derive(Clone)]
struct FailingInvariantCart(u32);

impl oxcade::Cart for FailingInvariantCart {
    const INFO: oxcade::Info = oxcade::Info::new("fussy", "Fussy");

    fn new(ctx: &mut oxcade::Context) -> Self {
        ctx.begin();
        Self(0)
    }
    fn update(&mut self, _: &mut oxcade::Context) {
        self.0 += 1;
    }
    fn draw(&self, _: &mut oxcade::Screen) {}
    fn check(&self) -> Result<(), String> {
        if self.0 < 10 { Ok(()) } else { Err("the tick count is 10 or more".into()) }
    }
    fn state(&self, state: &mut oxcade::State) {
        state.add("age", self.0);
    }
}

#[test]
fn failed_invariant_does_not_prevent_resume() {
    let mut before = TestPlayer::with_cart::<FailingInvariantCart>("");
    before.wait_and_tap_keys("Enter");
    let mut player = TestPlayer::from_storage_of(&mut before, &[oxcade::Cartridge::of::<FailingInvariantCart>()], "");
    player.wait_and_tap_keys("Enter");
    assert_eq!((player.get_screen_name(), player.get_state_value("age")), ("cart", before.get_state_value("age")));
}
