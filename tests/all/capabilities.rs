//! Menus and prompts offer only what works for the current host, match and seat.

use oxcade::Cartridge;
use oxcade_console::{Capabilities, HostEvent, RelayAccess, SessionConfig};
use oxcade_lists::CARTS;
use oxcade_net::simulation::SimulatedNetwork;

use crate::support::{Cluster, Storage, TestPlayer, assert_golden, create_config};

fn assert_offers(player: &mut TestPlayer, label: &str, is_expected: bool) {
    let text = player.get_screen_text();
    assert!(!text.is_empty(), "the '{}' screen has no text", player.get_screen_name());
    assert_eq!(text.iter().any(|line| line.contains(label)), is_expected, "'{label}' in {text:?}");
}

/// Starts a match between Ann and Bo, which Cy joins late and therefore watches.
fn start_match_with_watcher(carts: &[Cartridge], header: &str) -> Cluster {
    let mut cluster = Cluster::start_match(carts, header, &["Bo"]);
    cluster.tap_keys_and_sync(0, "Enter");
    cluster.join_guest("Cy", carts);
    assert_eq!(cluster.map_players(|player| player.get_screen_name()), ["cart"; 3]);
    assert_eq!(cluster.map_players(|player| player.console().is_watching_match()), [false, false, true]);
    cluster
}

#[test]
fn play_with_friends_is_offered_only_with_a_relay() {
    for header in ["", "cart snake"] {
        let mut player = TestPlayer::boot(header);
        player.tap_keys("Escape");
        assert_offers(&mut player, "Settings", true);
        assert_offers(&mut player, "Play with friends", false);
        for relay in [RelayAccess::At(SimulatedNetwork::address()), RelayAccess::BuiltIn] {
            player.receive(HostEvent::CapabilitiesChanged(Capabilities { relay, ..Capabilities::default() }));
            player.run_ticks(1);
            assert_offers(&mut player, "Play with friends", true);
        }
    }
}

#[test]
fn quit_and_share_as_a_link_follow_the_host_capabilities() {
    for is_enabled in [false, true] {
        let capabilities =
            Capabilities { can_quit: is_enabled, can_share_files: is_enabled, ..Capabilities::default() };
        let mut player =
            TestPlayer::start(SessionConfig { capabilities, ..create_config(CARTS, "") }, Storage::new(""));
        player.tap_keys("Escape");
        assert_offers(&mut player, "Quit", is_enabled);
        player.tap_keys("Escape");
        player.open_file("maze.txt", "....\n..>.\n....\n....");
        player.wait_and_tap_keys("ArrowUp Enter Enter");
        assert_eq!(player.get_screen_name(), "shelf-file");
        assert_offers(&mut player, "Share…", is_enabled);
    }
}

#[test]
fn match_pages_omit_rewind_replays_races_and_the_debug_overlay() {
    let mut cluster = Cluster::start_match(CARTS, "cart snake\nset first-to 1", &["Bo"]);
    cluster.tap_keys_and_sync(0, "Enter");
    cluster.tap_keys_and_sync(1, "Enter");
    cluster.tap_keys_and_sync(1, "ArrowUp");
    cluster.run_ticks(600);
    assert_eq!(cluster.players[0].get_stored_results().len(), 1);
    assert_offers(&mut cluster.players[0], "New match", true);
    assert_offers(&mut cluster.players[0], "rewind", false);

    // The same data in a local game shows that each label is otherwise present.
    let mut local = TestPlayer::from_storage_of(&mut cluster.players[0], CARTS, "cart snake");
    for (match_row_index, local_row_index, page, labels) in
        [(2, 2, "help", &["rewind"][..]), (3, 3, "scores", &["Watch", "Race"]), (5, 6, "settings", &["Debug overlay"])]
    {
        cluster.tap_keys(0, &format!("Escape {}Enter", "ArrowDown ".repeat(match_row_index)));
        local.select_pause_menu_row(local_row_index);
        assert_eq!([cluster.players[0].get_screen_name(), local.get_screen_name()], [page; 2]);
        assert_golden(&format!("network/{page}"), cluster.players[0].draw());
        for label in labels {
            assert_offers(&mut local, label, true);
            assert_offers(&mut cluster.players[0], label, false);
        }
        cluster.tap_keys(0, "Escape Escape");
        local.tap_keys("Escape Escape");
    }
}

#[test]
fn hangman_result_in_a_match_omits_rewind() {
    let mut local = TestPlayer::boot("cart hangman");
    local.tap_keys("Enter");
    local.guess_wrong_letters(6);
    local.run_ticks(60);
    assert_offers(&mut local, "ewind", true);

    let mut cluster = start_match_with_watcher(CARTS, "cart hangman");
    cluster.tap_keys_and_sync(0, "Enter");
    cluster.tap_keys_and_sync(0, "KeyO KeyX Enter");
    for letter in "ABCDEF".chars() {
        cluster.tap_keys_and_sync(1, &format!("Key{letter} Enter"));
    }
    cluster.run_ticks(60);
    for player in &mut cluster.players {
        assert_eq!(player.get_state_value("phase"), "lost");
        assert_offers(player, "ewind", false);
    }
}

#[test]
fn titles_in_a_match_omit_the_shelf_row() {
    for (header, label) in [("cart snake\nset mode classic", "Your own levels"), ("cart hangman", "Words")] {
        // Moving up from the first row wraps to the last, which scrolls the end of the menu into view.
        let mut local = TestPlayer::boot(header);
        local.tap_keys("ArrowUp");
        assert_offers(&mut local, label, true);
        let mut cluster = start_match_with_watcher(CARTS, header);
        cluster.tap_keys_and_sync(0, "ArrowUp");
        for player in &mut cluster.players {
            let state = player.get_state();
            assert_eq!((&state["phase"], &state["mode"]), (&"title".into(), &local.get_state_value("mode")));
            assert_offers(player, label, false);
        }
    }
}

#[test]
fn watcher_sees_no_control_prompts() {
    for (header, label, acting_index) in [("cart snake", "Steer", 1), ("cart hangman", "Choose", 0)] {
        let mut cluster = start_match_with_watcher(CARTS, header);
        assert_offers(&mut cluster.players[acting_index], label, true);
        assert_offers(&mut cluster.players[2], label, false);
    }
    let mut cluster = start_match_with_watcher(CARTS, "cart snake");
    for (player_index, is_expected) in [(1, true), (2, false)] {
        cluster.tap_keys(player_index, "Escape ArrowDown ArrowDown Enter");
        assert_eq!(cluster.players[player_index].get_screen_name(), "help");
        assert_offers(&mut cluster.players[player_index], "Choose", is_expected);
    }
}

#[test]
fn files_opened_during_a_match_are_refused() {
    let mut cluster = start_match_with_watcher(CARTS, "cart snake");
    let challenge = std::fs::read_to_string("fixtures/challenges-2/snake-classic.challenge").unwrap();
    for text in ["cart snake\ntap a\nwait 9", "otter,It floats", "....\n..>.\n....\n....", &challenge] {
        cluster.players[1].open_file("file.txt", text);
        assert_offers(&mut cluster.players[1], "a match is on", true);
        cluster.tap_keys_and_sync(1, "Escape");
        assert_eq!((cluster.players[1].get_screen_name(), cluster.players[1].console().is_online()), ("cart", true));
    }
}

#[test]
fn match_results_offer_no_best_score_and_no_menu_to_a_watcher() {
    let mut cluster = start_match_with_watcher(CARTS, "cart snake\nset first-to 1");
    cluster.tap_keys_and_sync(1, "Enter");
    cluster.tap_keys_and_sync(1, "ArrowUp");
    cluster.run_ticks(600);
    assert_offers(&mut cluster.players[1], "New match", true);
    assert_offers(&mut cluster.players[2], "New match", false);
    assert_golden("network/watcher-snake-result", cluster.players[2].draw());

    let mut cluster = start_match_with_watcher(CARTS, "cart hangman");
    cluster.tap_keys_and_sync(0, "Enter");
    cluster.tap_keys_and_sync(0, "KeyO KeyX Enter");
    for label in ["Guess a letter", "Submit"] {
        assert_offers(&mut cluster.players[1], label, true);
        assert_offers(&mut cluster.players[2], label, false);
    }
    assert_golden("network/watcher-hangman", cluster.players[2].draw());
    cluster.tap_keys_and_sync(1, "KeyO Enter KeyX Enter");
    cluster.run_ticks(120);
    assert_eq!(cluster.players[1].get_state_value("phase"), "won");
    assert_offers(&mut cluster.players[1], "New best", false);
}
