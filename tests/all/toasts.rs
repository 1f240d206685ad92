//! Toasts are queued, and are drawn where they cover neither a heading nor the board.

use oxcade::prelude::*;
use oxcade_carts::snake::Snake;
use oxcade_console::HostEvent;

use crate::support::TestPlayer;

/// Needs several lines, so that a toast which grew with its text would cover more.
const LONG_TEXT: &str = "Saved /home/somebody/.local/share/oxcade/captures/snake-2027-01-02-181504.png and several \
    more words, so that this message is much wider than the screen.";

/// Shows a long toast, and returns the area that it covers. Asserts that it changes no pixel outside that area.
fn show_toast(player: &mut TestPlayer) -> Rect {
    player.receive(HostEvent::Toast(LONG_TEXT.into()));
    player.run_ticks(1);
    let area = player.console().get_toast_area().unwrap();
    let with_toast = player.draw().clone();
    let without_toast = player.session().console_mut().draw();
    let is_changed =
        |point: &Point| with_toast.get_pixel(point.x, point.y) != without_toast.get_pixel(point.x, point.y);
    let changed_points: Vec<Point> = SCREEN.points().filter(is_changed).collect();
    assert!(!changed_points.is_empty(), "the toast is invisible");
    assert!(changed_points.iter().all(|&point| area.contains(point)), "the toast is drawn outside {area:?}");
    area
}

/// Asserts that at least one string on screen satisfies `is_protected`, and that a toast covers none that does.
fn assert_toast_avoids_text(player: &mut TestPlayer, is_protected: impl Fn(&str) -> bool) {
    let area = show_toast(player);
    let mut protected_texts = player.trace_drawn_text();
    protected_texts.retain(|drawn| is_protected(&drawn.text) && !drawn.points.is_empty());
    assert!(!protected_texts.is_empty(), "no protected text in {:?}", player.get_screen_text());
    for drawn in protected_texts {
        assert!(!drawn.points.iter().any(|&point| area.contains(point)), "{area:?} covers '{}'", drawn.text);
    }
}

#[test]
fn toasts_are_shown_in_order_for_at_least_two_seconds_each() {
    let mut player = TestPlayer::boot("");
    let texts = ["First", "Second", "Third"];
    for text in texts {
        player.receive(HostEvent::Toast(text.into()));
    }
    assert_eq!(player.get_toasts(), texts);
    let mut visible_toasts = Vec::new();
    for _ in 0..30 * TICKS_PER_SECOND {
        visible_toasts.extend(player.get_toasts().into_iter().next());
        player.run_ticks(1);
    }
    assert_eq!(player.console().get_toast_area(), None);
    let spans: Vec<_> = visible_toasts.chunk_by(|first, second| first == second).collect();
    assert_eq!(spans.iter().map(|span| &span[0]).collect::<Vec<_>>(), texts);
    assert!(spans.iter().all(|span| span.len() >= 2 * TICKS_PER_SECOND as usize));
}

#[test]
fn toast_does_not_cover_page_headings() {
    for (header, keys, heading) in [
        ("", "KeyQ", "Snake"),
        ("", "ArrowUp", "Today's Snake"),
        ("", "Tab", "Snake scores"),
        ("", "Escape ArrowUp ArrowUp Enter", "Settings"),
        ("", "Escape ArrowUp ArrowUp Enter ArrowUp ArrowUp ArrowUp Enter", "Keyboard"),
        ("cart snake", "Escape", "Paused"),
        ("cart snake", "ArrowUp Enter", Snake::INFO.files.unwrap().name),
        ("cart hangman", "Escape ArrowDown ArrowDown Enter", "Hangman"),
    ] {
        let mut player = TestPlayer::boot(header);
        player.tap_keys(keys);
        assert_toast_avoids_text(&mut player, |text| text == heading);
    }
}

#[test]
fn toast_does_not_cover_the_top_half_of_a_title() {
    for header in ["cart snake", "cart hangman"] {
        let area = show_toast(&mut TestPlayer::boot(header));
        assert!(area.y > HEIGHT / 2, "{area:?} in {header}");
    }
}

#[test]
fn toast_does_not_cover_the_snake_board() {
    // The largest board has 20 rows of 8 pixels, with a frame of 3 pixels on each side.
    const BOARD_BOTTOM: i32 = 20 * 8 + 2 * 3;
    let mut player = TestPlayer::boot("cart snake");
    player.tap_keys("Enter");
    player.play_snake_until("score", 10);
    assert_eq!(player.get_state_value("board"), serde_json::json!([38, 20]));
    let area = show_toast(&mut player);
    assert!(area.y >= BOARD_BOTTOM, "{area:?}");
}

#[test]
fn toast_does_not_cover_the_hangman_word_or_keys() {
    let mut player = TestPlayer::boot("cart hangman");
    player.tap_keys("Enter");
    let word = player.get_secret_word();
    player.guess_letters(&word[..1]);
    player.run_ticks(60);
    let is_letter = |text: &str| text.len() == 1 && text.chars().all(|character| character.is_ascii_uppercase());
    assert_toast_avoids_text(&mut player, is_letter);
}
