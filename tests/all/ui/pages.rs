//! The console's pages, toasts and overlays in a cart's theme.

use std::collections::HashMap;

use oxcade::Cartridge;
use oxcade::prelude::*;
use oxcade_console::{HostInput, PadMapping};
use oxcade_lists::CARTS;

use super::themes::{FOREST_PALETTE, apply_theme, create_forest_theme, create_parchment_theme, derive_font};
use crate::support::{Cluster, Storage, TestPlayer, assert_golden, create_config, create_key_down, create_key_up};

/// Receives the name of each screen of a tour, and the console that shows it.
type Visitor<'a> = &'a mut dyn FnMut(&str, &mut TestPlayer);

/// Clicks the text that starts with `label`, after scrolling to it.
fn click_text(player: &mut TestPlayer, label: &str) {
    for _ in 0..16 {
        if let Some(drawn) = player.trace_drawn_text().iter().rfind(|drawn| drawn.text.starts_with(label)) {
            let point = drawn.points[drawn.points.len() / 2];
            player.run_ticks(30);
            return player.click(point.x, point.y);
        }
        player.tap_keys("ArrowUp");
    }
    panic!("'{label}' is not among {:?}", player.get_screen_text());
}

/// Clicks each label of `path`, and visits the page that it opens, which must have the name beside it.
fn follow_path(player: &mut TestPlayer, path: &[(&str, &str)], visit: Visitor) {
    for &(label, expected_name) in path {
        click_text(player, label);
        assert_eq!(player.get_screen_name(), expected_name, "after a click on '{label}'");
        visit(expected_name, player);
    }
}

fn close_pages(player: &mut TestPlayer) {
    for _ in 0..4 {
        if player.get_screen_name() == "cart" {
            return;
        }
        player.wait_and_tap_keys("Escape");
    }
    panic!("Escape did not close {}", player.get_screen_name());
}

fn visit_local_screens(snake: Cartridge, hangman: Cartridge, visit: Visitor) {
    let player = &mut TestPlayer::start(create_config(&[snake], ""), Storage::new(""));
    player.tap_keys("Enter");
    player.play_snake_until("score", 10);
    player.tap_keys("Escape");
    visit("paused", player);
    follow_path(player, &[("Restart", "restart")], visit);
    close_pages(player);
    player.run_until_game_over();
    player.run_ticks(30);
    let challenge_code = player.create_challenge_code();
    player.run_until_toasts_expire();
    for path in [
        &[("How to play", "help")][..],
        &[("Scores", "scores")],
        &[("Challenges", "challenges"), ("Today", "daily")],
        &[("Capture", "save")],
        &[("Settings", "settings"), ("Your data", "data")],
        &[("Settings", "settings"), ("Keyboard for two", "controls")],
        &[("Players", "players"), ("New player", "new-player")],
    ] {
        close_pages(player);
        player.wait_and_tap_keys("Escape");
        follow_path(player, path, visit);
    }
    close_pages(player);
    player.open_file("friend.challenge", challenge_code);
    visit("invitation", player);
    close_pages(player);
    player.open_file("maze.txt", b"....\n..>.\n.@..\n....");
    visit("message", player);
    close_pages(player);
    player.wait_and_tap_keys("Escape");
    follow_path(player, &[("Settings", "settings"), ("Your data", "data"), ("Export", "data")], &mut |_, _| {});
    let export = player.saved_files.pop().unwrap().1;

    let player = &mut TestPlayer::start(create_config(&[snake], ""), Storage::new(""));
    player.open_file("data.jsonl", export);
    visit("import", player);
    close_pages(player);
    player.tap_keys("Escape");
    follow_path(player, &[("Scores", "scores")], &mut |_, player| visit("no-scores", player));
    close_pages(player);
    player.send_inputs([HostInput::Plugged(7, true), HostInput::PadModel(7, "Joystick".into(), PadMapping::Unknown)]);
    player.send_inputs([true, false].map(|is_down| HostInput::NumberedButton(7, 0, is_down)));
    visit("pad-setup", player);
    close_pages(player);
    player.wait_and_tap_keys("Enter");
    player.run_ticks(100);
    player.receive(create_key_down("KeyR"));
    player.run_ticks(10);
    visit("rewind", player);
    player.send_inputs([create_key_up("KeyR")]);
    player.tap_keys("F9");
    visit("overlay", player);
    player.tap_keys("F9");
    player.open_file("run.txt", b"cart snake\nrevision 0\ntap a\nwait 200\ncheck 00000000");
    player.run_ticks(100);
    visit("replay", player);

    let player = &mut TestPlayer::start(create_config(&[hangman], ""), Storage::new(""));
    player.open_file("animals.csv", b"otter,It floats\nbadger,It digs\n123,A number");
    visit("review", player);
    player.wait_and_tap_keys("Enter");
    player.run_until_toasts_expire();
    let path = [("Words", "shelf"), ("animals", "shelf-file"), ("Rename", "rename-file")];
    follow_path(player, &path, visit);
}

fn visit_network_screens(snake: Cartridge, visit: Visitor) {
    let mut cluster = Cluster::start_match(&[snake], "cart snake", &["Bo"]);
    visit("lobby", &mut cluster.players[0]);
    cluster.tap_keys_and_sync(0, "Enter");
    cluster.tap_keys(1, "Escape");
    visit("match-menu", &mut cluster.players[1]);
    cluster.add_player("Cy", create_config(&[snake], ""));
    let player = &mut cluster.players[2];
    player.tap_keys("Escape");
    follow_path(player, &[("Play with friends", "friends"), ("Join with", "join")], visit);
    let mut cluster = Cluster::start_match(&[snake], "cart snake", &["Bo"]);
    cluster.tap_keys_and_sync(0, "Escape ArrowDown");
    cluster.tap_keys_and_sync(0, "Enter");
    assert_eq!(cluster.players[1].get_screen_name(), "match-over");
    visit("match-over", &mut cluster.players[1]);
}

/// Asserts that no two texts of the top page touch, and that none reaches the edge of the screen.
fn assert_text_is_separate(name: &str, player: &mut TestPlayer) {
    let drawn_texts = player.trace_drawn_text();
    let mut owners = HashMap::new();
    // A scroll arrow lies between two rows, and may touch either.
    for (index, drawn) in drawn_texts.iter().enumerate().filter(|(_, drawn)| !["▲", "▼"].contains(&&*drawn.text)) {
        for &point in &drawn.points {
            assert!((1..WIDTH - 1).contains(&point.x), "'{}' reaches the edge of {name}", drawn.text);
            let owner = *owners.entry((point.x, point.y)).or_insert(index);
            assert_eq!(owner, index, "'{}' overlaps '{}' on {name}", drawn.text, drawn_texts[owner].text);
        }
    }
}

/// Checks the text of every page in `theme`, and compares the screens in `golden_names` with goldens.
fn check_all_screens(theme_name: &str, theme: ui::Theme, palette: &'static Palette, golden_names: &[&str]) {
    let [snake, hangman] = [CARTS[0], CARTS[1]].map(|cart| apply_theme(cart, theme, palette));
    let mut golden_count = 0;
    let mut visit = |name: &str, player: &mut TestPlayer| {
        // An overlay covers the cart's text on purpose.
        if !["cart", "rewind", "replay"].contains(&player.get_screen_name()) {
            assert_text_is_separate(name, player);
        }
        if golden_names.contains(&name) {
            assert_golden(&format!("themes/{theme_name}-{name}"), player.draw());
            golden_count += 1;
        }
    };
    visit_local_screens(snake, hangman, &mut visit);
    visit_network_screens(snake, &mut visit);
    assert_eq!(golden_count, golden_names.len());
}

#[test]
fn light_theme_with_a_wide_font_fits_every_page_and_matches_goldens() {
    let golden_names = ["paused", "daily", "new-player", "lobby", "replay"];
    check_all_screens("parchment", create_parchment_theme(), &Palette::DEFAULT, &golden_names);
}

#[test]
fn dark_theme_with_a_tall_font_fits_every_page_and_matches_goldens() {
    check_all_screens("forest", create_forest_theme(), &FOREST_PALETTE, &["restart", "scores", "friends"]);
}

#[test]
fn oversized_font_gives_no_overlapping_text() {
    check_all_screens("oversized", ui::Theme::new().font(derive_font(5, 6, '~')), &Palette::DEFAULT, &[]);
}

#[test]
fn empty_theme_changes_no_page() {
    let [plain, themed] = [CARTS[0], apply_theme(CARTS[0], ui::Theme::new(), &Palette::DEFAULT)].map(|cart| {
        let mut player = TestPlayer::with_carts(&[cart], "");
        ["Enter", "Escape", "ArrowDown Enter"].map(|keys| {
            player.wait_and_tap_keys(keys);
            player.draw().hash()
        })
    });
    assert_eq!(plain, themed);
}

#[test]
fn picker_keeps_the_console_look() {
    let themed_carts = [CARTS[0], CARTS[1]].map(|cart| apply_theme(cart, create_parchment_theme(), &Palette::DEFAULT));
    let mut player = TestPlayer::with_carts(&themed_carts, "");
    player.tap_keys("Escape");
    let dialog_pixel = |player: &mut TestPlayer| player.draw().get_pixel(WIDTH / 2 - 62, HEIGHT / 2);
    assert_eq!(dialog_pixel(&mut player), Some(Color::NIGHT));
    player.wait_and_tap_keys("Escape");
    player.wait_and_tap_keys("Enter Escape");
    assert_eq!(dialog_pixel(&mut player), Some(Color::CREAM));
}

#[test]
fn pages_play_the_sounds_of_the_theme() {
    static SOUND: Sound = Sound::new("a4");
    static THEME: ui::Theme = ui::Theme::new().sounds(&[(&ui::CONFIRM, &SOUND)]);
    let mut player = TestPlayer::with_carts(&[apply_theme(CARTS[0], THEME, &Palette::DEFAULT)], "");
    player.tap_keys("Escape");
    let voices = player.console().get_audio_frame().chip;
    assert!(voices.iter().any(|voice| voice.effect && voice.millihertz == 440_000), "{voices:?}");
}

#[test]
fn theme_changes_no_state_of_a_replay_or_a_match() {
    let themed_carts = [CARTS[0], CARTS[1]].map(|cart| apply_theme(cart, create_forest_theme(), &FOREST_PALETTE));
    for name in ["snake-2", "hangman-2"] {
        let replay = std::fs::read_to_string(format!("replays/{name}.replay")).unwrap();
        let [plain, themed] = [CARTS, &themed_carts].map(|carts| oxcade::testing::Harness::new(carts).state(&replay));
        assert_eq!(plain.entries(), themed.entries());
    }
    let mut cluster = Cluster::start_match(&themed_carts, "cart snake", &["Bo"]);
    cluster.tap_keys_and_sync(0, "Enter");
    // Only one console draws and has a page open, so only it fits the theme's fonts.
    cluster.tap_keys(1, "Escape");
    cluster.players[1].draw();
    cluster.tap_keys_and_sync(0, "Enter");
    cluster.run_ticks(300);
    assert_eq!(cluster.map_players(|player| player.get_screen_name()), ["cart", "match-menu"]);
}
