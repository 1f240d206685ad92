//! The picker and the pause menu.

use oxcade::Cartridge;
use oxcade::prelude::*;
use oxcade::testing::Harness;
use oxcade_carts::hangman::Hangman;
use oxcade_console::HostInput;
use oxcade_lists::CARTS;

use crate::support::{InputLogCart, TestPlayer, create_harness, create_key_down};

fn get_screen_and_cart(script: &str) -> (&'static str, Option<&'static str>) {
    let snapshot = create_harness().play(script).capture_snapshot();
    (snapshot.screen, snapshot.cart)
}

#[test]
fn picker_starts_cart_under_cursor_or_pointer() {
    assert_eq!(get_screen_and_cart(""), ("picker", None));
    assert_eq!(get_screen_and_cart("tap a"), ("cart", Some("snake")));
    assert_eq!(get_screen_and_cart("tap right\ntap 2:a"), ("cart", Some("hangman")));
    assert_eq!(get_screen_and_cart("click 240 80"), ("cart", Some("hangman")));
    assert_eq!(get_screen_and_cart("cart hangman\ntap start\ntap up a\ntap a"), ("cart", Some("hangman")));
}

#[test]
fn cart_state_is_identical_from_picker_and_by_name() {
    let game = "tap a\nwait 200";
    assert_eq!(
        create_harness().state(&format!("seed 9\nwait 33\ntap a\n{game}")),
        create_harness().state(&format!("cart snake\nseed 9\n{game}"))
    );
}

#[test]
fn cart_does_not_tick_while_menu_is_open() {
    let harness = Harness::of::<InputLogCart>();
    assert_eq!(
        harness.state("wait 5\ntap start\nwait 100\ntap down down a\nwait 9\ntap b\ntap b\nwait 2"),
        harness.state("wait 7")
    );
}

#[test]
fn press_that_closes_screen_is_not_delivered_to_next_screen() {
    assert_eq!(create_harness().state("press a\nwait 60")["phase"], "title");
    assert_eq!(create_harness().state("tap a a a\nwait 60")["phase"], "title");
    let state = Harness::of::<InputLogCart>().state("tap start\npress a\nwait 30");
    assert_eq!((&state["log"], &state["held"], &state["ticks"]), (&"".into(), &"".into(), &29.into()));
}

#[test]
fn restart_uses_new_seed_and_same_file() {
    let harness = Harness::of::<InputLogCart>();
    let first = harness.state("tap a");
    let second = harness.state("tap a\ntap start\ntap down a");
    assert_eq!(second["score"], 0);
    assert_ne!(first["random_value"], second["random_value"]);
    assert_eq!(create_harness().state("cart hangman\nfile \"otter\"\ntap start\ntap down a\ntap a")["word"], "OTTER");
}

#[test]
fn player_name_can_be_entered_with_pad() {
    let console = create_harness()
        .play("prompts pad\ntap start\ntap a\ntap down a\ntap right a\ntap down right right right a\ntap x");
    assert_eq!(console.save_data().current_player_name(), "BO");
}

#[test]
fn picker_scrolls_to_offscreen_cart() {
    let carts = [CARTS[0], CARTS[1], Cartridge::of::<InputLogCart>()];
    assert_eq!(Harness::new(&carts).play("tap left\nclick 240 80").capture_snapshot().cart, Some("probe"));
}

#[test]
fn quit_row_requests_exit() {
    let mut player = TestPlayer::with_carts(CARTS, "");
    player.tap_keys("Escape ArrowUp");
    assert!(!player.has_quit);
    player.send_inputs([create_key_down("Enter")]);
    assert!(player.has_quit);
}

#[test]
fn dropped_file_opens_in_compatible_cart() {
    let mut player = TestPlayer::boot_without_importer("");
    player.open_file("animals.csv", b"cart,It has wheels\notter");
    assert_eq!(player.get_state_value("words"), 2);
    let mut player = TestPlayer::boot_without_importer("");
    player.open_file("maze.txt", b"....\r\n..>.\r\n....\r\n....");
    assert_eq!(player.get_state_value("board"), serde_json::json!([4, 4]));
    // An invalid file must not replace the open level.
    player.open_file("maze.txt", b"....\n....");
    assert_eq!((player.get_screen_name(), player.get_state_value("board")), ("message", serde_json::json!([4, 4])));
}

#[test]
fn carts_and_menus_pass_playtest() {
    create_harness().playtest(100_000);
    let failure = oxcade_headless::playtest::run_playtest(CARTS, &Default::default(), 100_000, &|_| {}).unwrap();
    assert_eq!(failure.map(|failure| failure.script), None);
}

/// A cart with save slots of its own and no score.
#[derive(Clone)]
struct AdventureCart;

impl Cart for AdventureCart {
    const INFO: Info = Info::new("adventure", "Adventure").without_scores().without_players();

    fn new(_: &mut Context) -> Self {
        Self
    }

    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, _: &mut Screen) {}
}

#[test]
fn pause_menu_has_scores_challenges_and_players_only_where_they_apply() {
    let find_rows = |player: &mut TestPlayer| {
        player.tap_keys("Escape");
        ["Scores", "Challenges…", "Players", "Capture…"].map(|row| player.is_text_on_screen(row))
    };
    assert_eq!(find_rows(&mut TestPlayer::with_cart::<InputLogCart>("")), [true; 4]);
    let mut player = TestPlayer::with_cart::<AdventureCart>("");
    assert_eq!(find_rows(&mut player), [false, false, false, true]);
    assert!(!player.is_text_on_screen("Guest"));
    player.restart_as("Ada");
    assert_eq!(find_rows(&mut player), [false, false, true, true]);
}

#[test]
fn picker_offers_no_scores_or_daily_game_for_a_cart_without_scores() {
    let mut player = TestPlayer::with_carts(&[Cartridge::of::<AdventureCart>(), Cartridge::of::<InputLogCart>()], "");
    player.tap_keys("Tab");
    let text = player.get_screen_text();
    assert_eq!(["Scores", "Today"].map(|label| text.iter().filter(|&line| line == label).count()), [0, 1]);
    player.tap_keys("ArrowUp");
    assert_eq!(player.get_screen_name(), "picker");
    player.tap_keys("Tab");
    assert_eq!(player.get_screen_name(), "scores");
}

#[test]
fn hangman_on_a_touch_screen_does_not_repeat_the_rewind_button_as_its_prompt() {
    let mut player = TestPlayer::with_cart::<Hangman>("");
    player.open_file("words.txt", b"a");
    player.tap_keys("Enter KeyA Enter");
    player.run_ticks(120);
    player.send_inputs([HostInput::OnScreen("up".into(), true)]);
    assert!(player.get_screen_text().windows(2).any(|pair| pair == ["Rewind", "Hold"]));
}
