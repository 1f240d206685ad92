//! Captures of a game whose answer is still hidden.

use std::io::Cursor;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use oxcade::prelude::*;
use oxcade_console::script::decode_script;
use oxcade_lists::CARTS;

use crate::support::{Cluster, TODAY, TestPlayer, create_harness};

/// In a local game, the keys that select "Capture…" and then "Replay".
const SAVE_REPLAY_KEYS: &str = "Escape ArrowUp ArrowUp ArrowUp ArrowUp Enter Enter Escape";
/// The same in a match.
const SAVE_MATCH_REPLAY_KEYS: &str = "Escape ArrowUp ArrowUp ArrowUp Enter Enter Escape";

/// Removes the files that `player` has saved, and returns the replay in each that has one.
fn take_saved_replays(player: &mut TestPlayer) -> Vec<String> {
    player.saved_files.drain(..).filter_map(|(_, bytes)| decode_script(&bytes).ok()).collect()
}

/// Asserts that a screenshot is saved without a replay, and that saving a replay is refused.
fn assert_answer_is_withheld(player: &mut TestPlayer) {
    player.wait_and_tap_keys(&format!("F2 {SAVE_REPLAY_KEYS}"));
    assert_eq!(player.saved_files.len(), 1);
    assert_eq!(take_saved_replays(player), [""; 0]);
    assert!(player.get_toasts().iter().any(|toast| toast.contains("give the answer away")));
}

#[test]
fn capture_in_mid_word_has_no_replay_and_the_game_counts() {
    let header = format!("cart hangman\ndaily {TODAY}");
    let mut player = TestPlayer::boot(&header);
    player.tap_keys("Enter");
    player.guess_wrong_letters(1);
    assert_answer_is_withheld(&mut player);

    let mut player = TestPlayer::from_storage_of(&mut player, CARTS, &header);
    player.tap_keys("Enter");
    assert_answer_is_withheld(&mut player);
    let word = player.solve_word();
    assert!(matches!(player.get_stored_results()[..], [(_, false)]));
    player.wait_and_tap_keys(&format!("F2 {SAVE_REPLAY_KEYS}"));
    let replays = take_saved_replays(&mut player);
    assert_eq!(
        Vec::from_iter(replays.iter().map(|replay| create_harness().state(replay)["word"].clone())),
        [&*word; 2]
    );

    player.hold_key("F8", 2);
    assert_answer_is_withheld(&mut player);
}

#[test]
fn gif_in_mid_word_starts_after_the_word_was_set() {
    let mut player = TestPlayer::boot("cart hangman\nset players 2");
    player.tap_keys("Enter");
    player.run_ticks(120);
    player.tap_keys("KeyO KeyX Enter");
    player.run_ticks(60);
    player.tap_keys("F4");
    let frames = GifDecoder::new(Cursor::new(&player.saved_files[0].1)).unwrap().into_frames();
    assert_eq!(frames.map(|frame| frame.unwrap().delay().numer_denom_ms().0).sum::<u32>(), 1000);
}

/// Has a hidden answer and no title. `b` finishes the game.
#[derive(Clone)]
struct RiddleCart;

impl Cart for RiddleCart {
    const INFO: Info = Info::new("riddle", "Riddle").has_answer();

    fn new(ctx: &mut Context) -> Self {
        ctx.begin();
        Self
    }

    fn update(&mut self, ctx: &mut Context) {
        if ctx.pad(0).pressed(Button::B) {
            ctx.finish("Only", 1);
        }
    }

    fn draw(&self, _: &mut Screen) {}
}

#[test]
fn answer_is_withheld_in_any_cart_that_declares_one() {
    let mut player = TestPlayer::with_cart::<RiddleCart>("");
    assert_answer_is_withheld(&mut player);
    player.tap_keys("Backspace F2");
    assert_eq!(take_saved_replays(&mut player).len(), 1);
}

#[test]
fn captures_in_a_match_have_neither_the_word_nor_its_keystrokes() {
    let mut cluster = Cluster::start_match(CARTS, "cart hangman", &["Bo"]);
    let capture_as_guesser = |cluster: &mut Cluster| {
        cluster.tap_keys_and_sync(1, &format!("F2 {SAVE_MATCH_REPLAY_KEYS}"));
        // A capture in a match waits until its tick is confirmed.
        cluster.run_ticks(120);
        take_saved_replays(&mut cluster.players[1])
    };
    // The first press starts the match, and the second leaves the title.
    cluster.tap_keys_and_sync(0, "Enter");
    cluster.tap_keys_and_sync(0, "Enter");
    cluster.tap_keys_and_sync(0, "KeyO KeyX");
    assert_eq!(cluster.players[1].get_state_value("phase"), "secret");
    let phases =
        capture_as_guesser(&mut cluster).into_iter().map(|replay| create_harness().state(&replay)["phase"].clone());
    assert_eq!(phases.collect::<Vec<_>>(), ["title"; 2]);

    cluster.tap_keys_and_sync(0, "Enter");
    assert_eq!(cluster.players[1].get_secret_word(), "OX");
    assert_eq!(capture_as_guesser(&mut cluster), [""; 0]);
    assert!(cluster.players[1].get_toasts().iter().any(|toast| toast.contains("give the answer away")));

    cluster.tap_keys_and_sync(1, "KeyO Enter KeyX Enter");
    let words =
        capture_as_guesser(&mut cluster).into_iter().map(|replay| create_harness().state(&replay)["word"].clone());
    assert_eq!(words.collect::<Vec<_>>(), ["OX"; 2]);
}
