//! The rows that a cart adds to the pause menu.

use oxcade::Cartridge;
use oxcade::prelude::*;
use oxcade::testing::Harness;
use oxcade_console::script::ScriptPlayer;
use oxcade_runtime::script::ScriptHeader;
use serde_json::json;

use crate::support::{Cluster, PauseRowsCart, TestPlayer};

const CARTS: &[Cartridge] = &[Cartridge::of::<PauseRowsCart>()];
const QUIT_ROW_INDEX: usize = 1;
const RETRY_ROW_INDEX: usize = 2;
const GIVE_UP_ROW_INDEX: usize = 3;
const SPEND_ROW_INDEX: usize = 3;
const CHALLENGES_ROW_INDEX: usize = 6;
const SPEND_KEYS: &str = "Escape ArrowDown ArrowDown ArrowDown Enter";

/// Starts a recorded game, collects three coins, and spends one from the pause menu.
fn start_game_and_spend_coin() -> TestPlayer {
    let mut player = TestPlayer::with_recording(CARTS, "");
    player.tap_keys("Enter");
    player.wait_and_tap_keys("Enter Enter Enter");
    player.select_pause_menu_row(SPEND_ROW_INDEX);
    player
}

fn has_suspended_game(player: &mut TestPlayer) -> bool {
    player.load_stored_data().find_saved_game("shop", None, None).is_some()
}

#[test]
fn rows_follow_resume_and_depend_on_cart_state() {
    let list_rows = |player: &mut TestPlayer| {
        player.tap_keys("Escape");
        let text = player.get_screen_text();
        player.tap_keys("Escape");
        text.into_iter().skip_while(|row| row != "Resume").take_while(|row| row != "Restart").collect::<Vec<_>>()
    };
    assert_eq!(list_rows(&mut TestPlayer::with_carts(CARTS, "")), ["Resume"]);
    let mut player = start_game_and_spend_coin();
    assert_eq!((player.get_screen_name(), player.get_state_value("buyers")), ("cart", json!([0])));
    assert_eq!(list_rows(&mut player), ["Resume", "Quit to title", "Retry", "Spend one of your 2 coins"]);
}

#[test]
fn pick_is_replayed_continued_raced_and_rewound() {
    let mut player = start_game_and_spend_coin();
    let replay = player.take_screenshot_replay();
    assert!(replay.starts_with("replay 3\n") && replay.contains("\npick spend\n"), "{replay}");
    assert_eq!(Harness::new(CARTS).state(&replay), player.get_state());

    let mut restarted = TestPlayer::from_storage_of(&mut player, CARTS, "");
    restarted.tap_keys("Enter");
    assert_eq!(restarted.get_state(), player.get_state());

    player.tap_keys("Backspace");
    player.select_pause_menu_row(CHALLENGES_ROW_INDEX);
    player.tap_keys("Enter");
    let code = player.shared_texts.pop().unwrap();
    let mut friend = TestPlayer::with_carts(CARTS, "");
    friend.accept_challenge(code);
    friend.run_ticks(60);
    assert_eq!(friend.console().get_ghost_score(), Some(1));

    let mut player = start_game_and_spend_coin();
    player.hold_key("F8", 1);
    assert_eq!(player.get_state_value("buyers"), json!([]));
}

#[test]
fn quit_to_title_keeps_game_as_it_stood_before_the_pick() {
    let mut player = start_game_and_spend_coin();
    let expected = player.get_state();
    player.select_pause_menu_row(QUIT_ROW_INDEX);
    assert_eq!(["in_game", "could_continue"].map(|name| player.get_state_value(name)), [false, true]);

    let mut restarted = TestPlayer::from_storage_of(&mut player, CARTS, "");
    for player in [&mut player, &mut restarted] {
        player.wait_and_tap_keys("Enter");
        assert_eq!(player.get_state(), expected);
        player.wait_and_tap_keys("Backspace");
        assert_eq!(player.get_stored_results(), [(1, false)]);
    }
}

#[test]
fn new_game_after_a_row_asks_before_it_discards_the_suspended_game() {
    for row_index in [QUIT_ROW_INDEX, RETRY_ROW_INDEX] {
        let mut player = start_game_and_spend_coin();
        player.select_pause_menu_row(row_index);
        if row_index == QUIT_ROW_INDEX {
            player.wait_and_tap_keys("KeyC");
        }
        assert_eq!(player.get_screen_name(), "new-game");
        let mut declining = TestPlayer::from_storage_of(&mut player, CARTS, "");
        declining.tap_keys("Enter");
        assert_eq!(declining.get_state_value("coins"), 2);

        player.wait_and_tap_keys("ArrowDown Enter");
        let mut accepting = TestPlayer::from_storage_of(&mut player, CARTS, "");
        accepting.tap_keys("Enter");
        assert_eq!(["in_game", "coins"].map(|name| accepting.get_state_value(name)), [json!(true), json!(0)]);
    }
}

#[test]
fn game_that_a_row_finishes_or_update_leaves_is_not_suspended() {
    let mut player = TestPlayer::with_recording(CARTS, "set give-up on");
    player.tap_keys("Enter");
    player.select_pause_menu_row(GIVE_UP_ROW_INDEX);
    assert_eq!((has_suspended_game(&mut player), player.get_stored_results()), (false, vec![(0, false)]));

    let mut player = start_game_and_spend_coin();
    player.tap_keys("KeyO");
    assert_eq!((has_suspended_game(&mut player), player.get_state_value("could_continue")), (false, json!(false)));
}

#[test]
fn script_picks_row_by_key_and_reports_a_row_that_is_not_offered() {
    let state = Harness::new(CARTS).state("tap a\ntap a\ntap a\npick spend\nwait 1\nPick QUIT\nwait 1\ntap a");
    assert_eq!((&state["coins"], &state["buyers"]), (&json!(1), &json!([0])));
    for (script, expected) in [("tap a\npick quti", "did you mean 'quit'?"), ("pick quit", "Cart::pause_rows")] {
        let problem = ScriptPlayer::new(CARTS, ScriptHeader::default()).play(script, &mut |_, _| Ok(())).unwrap_err();
        assert!(problem.message.contains("no pause row") && problem.hint.unwrap().contains(expected));
    }
}

#[test]
fn row_that_an_earlier_pick_of_the_same_tick_withdraws_is_ignored() {
    let script = "match 1 2 - -\ntap a\ntap a\nseat 2 pick spend\nseat 1 pick spend\nwait 1";
    assert_eq!(Harness::new(CARTS).state(script)["buyers"], json!([1]));
}

#[test]
fn pick_in_match_reaches_every_console_with_its_seat_and_watcher_has_no_rows() {
    let mut cluster = Cluster::start_match(CARTS, "", &["Bo", "Cy"]);
    for keys in ["Enter", "Enter", "Escape"] {
        cluster.tap_keys_and_sync(0, keys);
    }
    cluster.tap_keys_and_sync(1, SPEND_KEYS);
    // The host's menu still shows the row, but the last coin is spent.
    cluster.tap_keys_and_sync(0, &SPEND_KEYS["Escape ".len()..]);
    assert_eq!(cluster.map_players(|player| player.get_state_value("buyers")), vec![json!([1]); 3]);

    cluster.tap_keys(2, "Escape");
    assert!(cluster.players[2].is_text_on_screen("Leave the match") && !cluster.players[2].is_text_on_screen("Retry"));
    cluster.tap_keys_and_sync(1, "Escape ArrowDown Enter");
    cluster.run_ticks(120);
    assert_eq!(cluster.map_players(|player| player.get_state_value("in_game")), [false; 3]);
    assert!(cluster.players.iter().all(|player| player.console().is_online()));
}

/// Panics when its only pause row is picked.
#[derive(Clone)]
struct FaultyRowCart;

impl Cart for FaultyRowCart {
    const INFO: Info = Info::new("faulty", "Faulty");

    fn new(_: &mut Context) -> Self {
        Self
    }

    fn update(&mut self, _: &mut Context) {}

    fn pause_rows(&self, rows: &mut PauseRows) {
        rows.add("map", "Map");
    }

    fn pause_row_picked(&mut self, key: &str, _: usize, _: &mut Context) {
        panic!("injected panic in {key}");
    }

    fn draw(&self, _: &mut Screen) {}
}

#[test]
fn playtester_finds_fault_behind_a_row() {
    let carts = [Cartridge::of::<FaultyRowCart>()];
    let flags = ScriptHeader { cart: Some("faulty".into()), ..ScriptHeader::default() };
    let failure = oxcade_headless::playtest::run_playtest(&carts, &flags, 10_000, &|_| {}).unwrap().unwrap();
    assert!(failure.script.contains("pick map\n"), "{}", failure.script);
}
