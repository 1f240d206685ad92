//! Word lists, from import and review to the missed words on the Scores page.

use oxcade_console::HostInput;
use oxcade_lists::CARTS;

use crate::support::assert_golden;
use crate::support::{SaveDataExt, TestPlayer};

const WORKBOOK: &[u8] = include_bytes!("../../src/lists/tests/animales.xlsx");

fn open_review_page(header: &str, name: &str, bytes: &[u8]) -> TestPlayer {
    let mut player = TestPlayer::boot(header);
    player.open_file(name, bytes);
    assert_eq!(player.get_screen_name(), "review");
    player
}

/// Types the secret word if `should_win`, and otherwise six wrong letters. Dismisses the result and returns the word.
fn finish_word(player: &mut TestPlayer, should_win: bool) -> String {
    let word = player.get_state_value("word").as_str().unwrap().to_owned();
    for letter in if should_win { &word } else { "bdfjkw" }.chars() {
        player.send_inputs([HostInput::KeyDown("KeyQ".into(), Some(letter)), HostInput::KeyUp("KeyQ".into())]);
        if player.get_state_value("phase") != "playing" {
            break;
        }
    }
    assert_eq!(player.get_state_value("phase"), if should_win { "won" } else { "lost" });
    player.wait_and_tap_keys("Enter");
    word
}

#[test]
fn two_player_lesson_from_workbook_persists_across_restart() {
    let header = "cart hangman\nset instant on\nset lesson 5\nset players 2";
    let mut player = open_review_page(header, "Animales.xlsx", WORKBOOK);
    assert_golden("console-review", player.draw());
    player.wait_and_tap_keys("Enter");
    player.wait_and_tap_keys("ArrowDown ArrowDown ArrowDown Enter");
    player.wait_and_tap_keys("KeyB KeyO Enter");
    player.wait_and_tap_keys("Enter");
    finish_word(&mut player, true);
    let missed = finish_word(&mut player, false);

    let mut player = TestPlayer::from_storage_of(&mut player, CARTS, header);
    player.wait_and_tap_keys("Enter");
    assert_eq!(
        [player.get_state_value("lesson"), player.get_state_value("tally")].map(|value| value.to_string()),
        ["[3,3]", "[1,0]"]
    );
    finish_word(&mut player, true);
    assert_eq!(player.get_state_value("missed")[0], missed);
    let save_data = player.load_stored_data();
    assert_eq!(save_data.list_score_owners(), ["Guest", "bo", "Guest"]);
    assert_eq!(
        (
            save_data.list_missed_items("hangman", "List: Animales", save_data.get_player_id("bo")),
            save_data.count_open_games("hangman")
        ),
        (vec![&*missed], 0)
    );
    assert!(!format!("{:?}", player.get_stored_files()).contains("repasar"), "the workbook's notes column was stored");
    player.run_ticks(30);
    player.select_pause_menu_row(3);
    player.wait_and_tap_keys("ArrowRight");
    player.run_until_toasts_expire();
    assert_golden("console-scores-missed", player.draw());
}

#[test]
fn review_page_applies_overrides_and_cancel_has_no_effect() {
    let list = b"Perro,Dog\ngato,cat";
    let mut player = open_review_page("cart snake", "a.csv", list);
    player.wait_and_tap_keys("Backspace");
    assert_eq!((player.get_screen_name(), player.load_stored_data().shelf("hangman").files().len()), ("cart", 0));
    player.open_file("a.csv", list);
    player.wait_and_tap_keys("ArrowDown ArrowRight ArrowDown ArrowRight ArrowUp ArrowUp Enter");
    player.wait_and_tap_keys("Enter");
    assert_eq!(
        [player.get_state_value("word"), player.get_state_value("words")].map(|value| value.to_string()),
        ["\"CAT\"", "1"]
    );
}

#[test]
fn review_page_lists_all_skipped_rows() {
    let list: String = (1..40).map(|number| format!("r{number}d2,A robot\n猫,Miaow\ncat,Again\n")).collect();
    let mut player = open_review_page("", "A week of words that went wrong.txt", list.as_bytes());
    player.wait_and_tap_keys("ArrowUp ArrowUp ArrowRight ArrowDown ArrowRight");
    assert_golden("console-review-left-out", player.draw());
}

#[test]
fn level_replay_and_shared_list_bypass_importer() {
    for text in ["....\n..>.\n....\n....", "cart snake\nwait 1", "#oxcade-words skipped=0\nCAT\n"] {
        assert!(oxcade_console::find_importer(CARTS, text.as_bytes()).is_none(), "{text}");
    }
}

#[test]
fn new_player_inherits_gentle_picture_option() {
    let mut player = TestPlayer::boot("cart hangman");
    player.wait_and_tap_keys("ArrowUp ArrowUp ArrowUp ArrowRight");
    player.restart_as("Zoe\u{308}");
    let save_data = player.console().save_data();
    assert_eq!(save_data.get_player_id("ZOË"), save_data.current_player());
    assert_eq!(save_data.get_chosen_options(CARTS[1].info), [("picture".into(), "gentle".into())]);
}
