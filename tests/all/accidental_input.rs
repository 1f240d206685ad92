//! Debouncing of accidental input, and files that are opened in the wrong cart.

use oxcade::prelude::*;
use oxcade_console::{HostInput, TouchPhase};

use crate::support::TestPlayer;

/// A point on the category row of Hangman's title.
const CATEGORY_ROW_POINT: Point = Point::new(240, 92);

fn has_stored_option(player: &mut TestPlayer) -> bool {
    player.get_journal().contains("option")
}

#[test]
fn stationary_mouse_does_not_select_menu_row() {
    for (distance, phase) in [(0, "playing"), (1, "playing"), (5, "title")] {
        let mut player = TestPlayer::boot("cart hangman");
        player.send_inputs([HostInput::Mouse(CATEGORY_ROW_POINT.x, CATEGORY_ROW_POINT.y)]);
        player.send_inputs([HostInput::Mouse(CATEGORY_ROW_POINT.x + distance, CATEGORY_ROW_POINT.y)]);
        player.tap_keys("Enter");
        assert_eq!((player.get_state_value("phase"), has_stored_option(&mut player)), (phase.into(), phase == "title"));
    }
}

#[test]
fn click_that_focuses_window_is_ignored() {
    let mut player = TestPlayer::boot("cart snake");
    player.tap_keys("Enter");
    player.set_focus(false);
    player.receive(HostInput::Mouse(20, 20));
    player.receive(HostInput::Mouse(160, 60));
    player.set_focus(true);
    player.click(160, 61);
    assert_eq!(player.get_screen_name(), "paused");
    player.wait_and_tap_keys("Enter");
    assert_eq!((player.get_screen_name(), player.get_state_value("phase")), ("cart", "ready".into()));
}

#[test]
fn double_press_on_last_guess_does_not_dismiss_result() {
    let mut player = TestPlayer::boot("cart hangman");
    player.tap_keys("Enter");
    player.solve_word();
    player.run_ticks(10);
    player.tap_keys("Enter");
    assert_eq!(player.get_state_value("phase"), "won");
    player.wait_and_tap_keys("Enter");
    assert_eq!(player.get_state_value("phase"), "playing");
}

#[test]
fn double_activation_of_picker_card_does_not_skip_title() {
    let presses: [fn(&mut TestPlayer); 3] = [
        |player| player.tap_keys("Enter"),
        |player| player.click(CATEGORY_ROW_POINT.x, CATEGORY_ROW_POINT.y),
        |player| {
            player.send_inputs(
                [TouchPhase::Down, TouchPhase::Up]
                    .map(|finger| HostInput::Finger(finger, CATEGORY_ROW_POINT.x, CATEGORY_ROW_POINT.y)),
            )
        },
    ];
    for press in presses {
        let mut player = TestPlayer::boot("");
        player.tap_keys("ArrowRight");
        press(&mut player);
        player.run_ticks(10);
        press(&mut player);
        assert_eq!((player.get_state_value("phase"), has_stored_option(&mut player)), ("title".into(), false));
        player.wait_and_tap_keys("Enter");
        assert_eq!(player.get_state_value("phase"), "playing");
    }
}

#[test]
fn word_list_opened_in_snake_offers_hangman() {
    let mut player = TestPlayer::boot_without_importer("cart snake");
    player.open_file("words.csv", b"Word,Clue\nbanana,Yellow\nbaa,A sheep says it\nmama,Mother");
    assert_eq!(player.get_screen_name(), "open");
    player.tap_keys("Enter");
    assert_eq!(player.get_state_value("words"), 3);
}

#[test]
fn level_with_invalid_tiles_reports_level_error() {
    for level in ["XXXXXX\nX....X\nX..>.X\nXXXXXX", "XXXXXXXX\nX      X\nX  >   X\nXXXXXXXX", "XXXX\nX.>X\nX..X\nXXXX"]
    {
        let mut player = TestPlayer::boot_without_importer("");
        player.open_file("maze.txt", level);
        assert_eq!(player.get_screen_name(), "message");

        assert!(player.is_text_on_screen("maze.txt:1: 'X' is not a level tile"), "{:?}", player.get_screen_text());
    }
}
