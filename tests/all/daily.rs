//! Daily games: seeding from the date, counting only the first attempt, and streaks.

use oxcade::Cartridge;
use oxcade::testing::Harness;
use oxcade_lists::CARTS;
use oxcade_runtime::Day;

use crate::support::assert_golden;
use crate::support::{InputLogCart, SaveDataExt, TODAY, TestPlayer, create_harness};

fn parse_day(text: &str) -> Day {
    text.parse().unwrap()
}

/// Wins the daily Hangman game of each of `days`, and returns the last session.
fn win_daily_words(days: &[&str]) -> TestPlayer {
    days.iter().fold(TestPlayer::boot(""), |mut before, day| {
        before.storage().date = day.to_string();
        let mut player = TestPlayer::from_storage_of(&mut before, CARTS, &format!("cart hangman\ndaily {day}"));
        player.tap_keys("Enter");
        player.solve_word();
        player
    })
}

#[test]
fn daily_game_depends_only_on_date() {
    let header_overrides =
        ["set speed 5\nset mode versus\nset edges wrap", "set difficulty hard\nset players 2\nsaved \"used-3\" -1"];
    for (cart, header_overrides) in ["snake", "hangman"].into_iter().zip(header_overrides) {
        let get_state = |day: &str, extra_lines: &str| {
            create_harness().state(&format!("cart {cart}\ndaily {day}\n{extra_lines}\ntap a\nwait 200"))
        };
        assert_eq!(get_state(TODAY, &format!("seed 9\n{header_overrides}\nwait 77")), get_state(TODAY, ""));
        assert_ne!(get_state("2027-01-03", ""), get_state(TODAY, ""));
    }
}

#[test]
fn cart_without_title_supports_daily_game() {
    let get_random_value =
        |header: &str| Harness::of::<InputLogCart>().state(&format!("{header}\nwait 1"))["random_value"].clone();
    assert_eq!(get_random_value("daily 2027-03-01\nseed 5"), get_random_value("daily 2027-03-01"));
    assert_ne!(get_random_value("daily 2027-03-01"), get_random_value("daily 2027-03-02"));
    let carts = [Cartridge::of::<InputLogCart>()];
    let mut player = TestPlayer::from_storage_of(&mut TestPlayer::boot(""), &carts, &format!("daily {TODAY}"));
    player.tap_keys("Enter Backspace");
    player.wait_and_tap_keys("Enter Enter Backspace");
    assert_eq!(
        player.load_stored_data().iter_daily_results("probe").map(|result| result.score).collect::<Vec<_>>(),
        [10]
    );
    assert_eq!(player.get_stored_results(), [(10, false), (20, false)]);
}

#[test]
fn first_finished_attempt_is_counted_and_second_is_practice() {
    let mut player = TestPlayer::boot("");
    player.tap_keys("ArrowRight ArrowUp Enter");
    player.wait_and_tap_keys("Enter");
    player.guess_wrong_letters(6);
    let word = player.get_secret_word();
    let mut again = TestPlayer::from_storage_of(&mut player, CARTS, &format!("cart hangman\ndaily {TODAY}"));
    again.tap_keys("Enter");
    assert_eq!(again.solve_word(), word);
    assert_eq!(again.load_stored_data().get_daily_result("hangman", parse_day(TODAY)).unwrap().score, 0);
    assert!(matches!(again.get_stored_results()[..], [(0, false), (_, true)]));
}

#[test]
fn daily_and_normal_games_are_suspended_independently() {
    let mut ordinary = TestPlayer::boot("cart hangman");
    let header = format!("cart hangman\ndaily {TODAY}");
    ordinary.tap_keys("Enter");
    let mut first = TestPlayer::from_storage_of(&mut ordinary, CARTS, &header);
    first.tap_keys("Enter");
    first.guess_wrong_letters(2);
    let mut second = TestPlayer::from_storage_of(&mut first, CARTS, &header);
    second.tap_keys("Enter");
    assert_eq!((second.get_secret_word(), second.get_state_value("lives")), (first.get_secret_word(), 4.into()));
    let mut between = TestPlayer::from_storage_of(&mut second, CARTS, "cart hangman");
    between.tap_keys("Enter");
    assert_eq!(between.get_secret_word(), ordinary.get_secret_word(), "the newer daily game must not hide it");
    second.solve_word();
    let mut third = TestPlayer::from_storage_of(&mut second, CARTS, "cart hangman");
    third.tap_keys("Enter");
    assert_eq!(
        (third.get_secret_word(), third.load_stored_data().compute_daily_streak("hangman", parse_day(TODAY))),
        (ordinary.get_secret_word(), 1)
    );
}

#[test]
fn streak_ends_today_or_yesterday_and_spans_year_boundary() {
    let save_data = win_daily_words(&["2026-12-28", "2026-12-30", "2026-12-31", "2027-01-01"]).load_stored_data();
    assert_eq!(
        ["2027-01-01", TODAY, "2027-01-03"].map(|today| save_data.compute_daily_streak("hangman", parse_day(today))),
        [3, 3, 0]
    );
}

#[test]
fn shared_daily_result_is_one_line_without_the_word() {
    let mut played = win_daily_words(&["2026-12-29", "2026-12-31", "2027-01-01", TODAY]);
    let score = played.get_state_value("score");
    let mut player = TestPlayer::from_storage_of(&mut played, CARTS, "");
    player.tap_keys("ArrowRight");
    player.run_ticks(20);
    assert_golden("console-picker-today", player.draw());
    player.tap_keys("ArrowUp Enter");
    assert_eq!(player.shared_texts, [format!("Hangman {TODAY}: {score} points, 3 days in a row")]);
    assert_golden("console-daily-done", player.draw());
    player.tap_keys("Escape ArrowLeft ArrowUp");
    assert_golden("console-daily", player.draw());
}

#[test]
fn restarted_daily_game_is_practice_and_resumed_one_is_counted() {
    for restarts in [false, true] {
        let header = format!("cart hangman\ndaily {TODAY}");
        let mut before = TestPlayer::boot(&header);
        before.tap_keys("Enter");
        before.guess_wrong_letters(2);
        if restarts {
            before.select_pause_menu_row(1);
            before.wait_and_tap_keys("ArrowDown Enter");
            assert_eq!(before.get_state_value("lives"), 6);
        }
        let mut player = TestPlayer::from_storage_of(&mut before, CARTS, &header);
        player.wait_and_tap_keys("Enter");
        player.run_ticks(30);
        player.solve_word();
        assert_eq!(player.load_stored_data().get_daily_result("hangman", parse_day(TODAY)).unwrap().practice, restarts);
    }
}

/// Finishes the daily game on screen, without a win in Snake, and dismisses the result with "Play again".
fn finish_and_play_again(player: &mut TestPlayer, cart: &str) {
    finish_daily_game(player, cart);
    player.wait_and_tap_keys("Enter");
}

/// Ends Snake by running into an obstacle, or Hangman by solving the word.
fn finish_daily_game(player: &mut TestPlayer, cart: &str) {
    player.run_ticks(30);
    if cart == "snake" {
        player.run_until_game_over();
    } else {
        player.solve_word();
    }
}

/// Asserts that `player` is at the start of today's game of `cart`, and that finishing it adds only a practice result.
fn assert_is_daily_practice(player: &mut TestPlayer, cart: &str) {
    let expected = create_harness().state(&format!("cart {cart}\ndaily {TODAY}\ntap a"));
    let state = player.get_state();
    for name in ["phase", "mode", "board", "walls", "snake", "apple", "word"] {
        assert_eq!(state[name], expected[name], "the state value '{name}' of {cart}");
    }
    finish_daily_game(player, cart);
    assert!(player.console().is_practice());
    assert!(matches!(player.get_stored_results()[..], [(_, false), (_, true)]), "{:?}", player.get_stored_results());
    assert_eq!(player.load_stored_data().iter_daily_results(cart).count(), 1);
}

/// Finishes today's game of `cart` on one console, and opens its challenge code on another.
fn accept_daily_challenge(cart: &str) -> TestPlayer {
    let mut friend = TestPlayer::boot(&format!("cart {cart}\ndaily {TODAY}"));
    friend.tap_keys("Enter");
    if cart == "hangman" {
        friend.guess_wrong_letters(2);
    }
    finish_daily_game(&mut friend, cart);
    friend.run_ticks(30);
    let mut player = TestPlayer::boot("");
    player.accept_challenge(friend.create_challenge_code());
    player
}

#[test]
fn play_again_after_daily_challenge_repeats_the_board_as_practice() {
    for cart in ["snake", "hangman"] {
        let mut player = accept_daily_challenge(cart);
        finish_and_play_again(&mut player, cart);
        assert_is_daily_practice(&mut player, cart);
    }
}

#[test]
fn play_again_after_resumed_daily_game_repeats_the_board_as_practice() {
    for (cart, picker_keys) in [("snake", "Enter"), ("hangman", "ArrowRight Enter")] {
        let mut first = TestPlayer::boot(&format!("cart {cart}\ndaily {TODAY}"));
        first.tap_keys("Enter");
        first.run_ticks(10);
        first.close().unwrap();
        // Neither the picker nor the cart's normal title was launched with a day.
        for (header, keys) in [(String::new(), picker_keys), (format!("cart {cart}"), "Enter")] {
            let mut player = TestPlayer::from_storage_of(&mut first, CARTS, &header);
            player.tap_keys(keys);
            assert_eq!(player.get_state(), first.get_state());
            finish_and_play_again(&mut player, cart);
            assert_is_daily_practice(&mut player, cart);
        }
    }
}

#[test]
fn finished_daily_challenge_shows_the_verdict_and_then_the_streak() {
    let mut player = accept_daily_challenge("hangman");
    player.run_until_toasts_expire();
    player.solve_word();
    let mut shown_toasts = Vec::new();
    while let Some(toast) = player.get_toasts().into_iter().next() {
        assert!(player.console().get_toast_area().is_some());
        shown_toasts.push(toast);
        assert!(shown_toasts.len() < 3600, "the toasts never expire");
        player.run_ticks(1);
    }
    shown_toasts.dedup();
    assert_eq!(shown_toasts.len(), 2, "{shown_toasts:?}");
    assert!(shown_toasts[0].starts_with("You beat your friend"), "{shown_toasts:?}");
    assert!(shown_toasts[1].starts_with("Daily game done: 1 day in a row"), "{shown_toasts:?}");
}

#[test]
fn daily_challenge_resumes_the_unfinished_first_attempt() {
    let mut friend = TestPlayer::boot(&format!("cart hangman\ndaily {TODAY}"));
    friend.tap_keys("Enter");
    finish_daily_game(&mut friend, "hangman");
    friend.run_ticks(30);
    let code = friend.create_challenge_code();
    let mut first = TestPlayer::boot(&format!("cart hangman\ndaily {TODAY}"));
    first.tap_keys("Enter");
    first.guess_wrong_letters(2);
    first.close().unwrap();

    let mut player = TestPlayer::from_storage_of(&mut first, CARTS, "");
    // The second time, the attempt is the running game instead of a stored one.
    for _ in 0..2 {
        player.accept_challenge(code.clone());
        assert_eq!(player.get_state(), first.get_state());
        assert!(player.console().get_ghost_score().is_some());
    }
    player.solve_word();
    assert_eq!(player.get_stored_results().iter().map(|result| result.1).collect::<Vec<_>>(), [false]);
}

#[test]
fn picker_and_daily_page_show_an_unfinished_attempt() {
    let mut first = TestPlayer::boot(&format!("cart hangman\ndaily {TODAY}"));
    first.tap_keys("Enter");
    first.guess_wrong_letters(2);
    first.close().unwrap();
    let mut player = TestPlayer::from_storage_of(&mut first, CARTS, "");
    player.run_ticks(1);
    assert_golden("console-picker-daily-unfinished", player.draw());
    player.tap_keys("ArrowRight ArrowUp");
    assert_eq!(player.get_screen_name(), "daily");
    assert!(player.is_text_on_screen("Continue"));
}

#[test]
fn race_introduction_is_dropped_on_leaving_the_race() {
    let mut player = accept_daily_challenge("snake");
    assert!(player.get_toasts()[0].starts_with("Racing your friend"));
    player.tap_keys("Escape ArrowUp Enter");
    assert_eq!((player.get_screen_name(), player.get_toasts()), ("picker", Vec::new()));
}

#[test]
fn single_cart_program_leaves_the_daily_game_from_the_pause_menu() {
    let has_leave_row = |player: &mut TestPlayer| player.get_screen_text().contains(&"Leave the daily game".into());
    let header = format!("cart hangman\ndaily {TODAY}");
    let mut with_picker = TestPlayer::boot(&header);
    with_picker.tap_keys("Escape");
    assert!(!has_leave_row(&mut with_picker));

    let mut player = TestPlayer::from_storage_of(&mut TestPlayer::boot(""), &CARTS[1..2], &header);
    player.tap_keys("Escape ArrowUp ArrowUp");
    assert!(has_leave_row(&mut player));
    assert_golden("console-pause-daily", player.draw());
    player.tap_keys("Enter");
    assert_eq!(player.get_screen_name(), "cart");
    player.tap_keys("Escape");
    assert!(!has_leave_row(&mut player));
}
