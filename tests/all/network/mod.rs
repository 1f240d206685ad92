//! Network matches, from the lobby to the stored results.

mod carts;
mod hangman;
mod join;
mod lobby;
mod rejoining;
mod screens;
mod seat_results;
mod snake;
mod watchers;

use carts::{NondeterministicCart, TugOfWarCart};

use oxcade::Cartridge;
use oxcade_console::{Capabilities, HostInput, RelayAccess, SessionConfig};
use oxcade_lists::CARTS;
use oxcade_net::ClientState;
use oxcade_net::simulation::SimulatedNetwork;
use serde_json::json;

use crate::support::{Cluster, InputLogCart, SaveDataExt, TestPlayer, create_config, create_harness};

const TUG_OF_WAR_CARTS: &[Cartridge] = &[Cartridge::of::<TugOfWarCart>()];
const SAVE_REPLAY_KEYS: &str = "Escape ArrowDown ArrowDown ArrowDown ArrowDown Enter Enter";

#[test]
fn local_press_applies_on_next_tick_and_reaches_peer() {
    let mut cluster = Cluster::start_match(TUG_OF_WAR_CARTS, "", &["Bo"]);
    cluster.tap_keys(1, "Enter");
    assert_eq!(cluster.map_players(|player| player.get_state_value("pulls")), [json!([0, 0]), json!([0, 1])]);
    cluster.run_ticks(20);
    assert_eq!(cluster.players[0].get_state_value("pulls"), json!([0, 1]));
}

#[test]
fn rolled_back_result_is_not_stored_and_confirmed_result_is_stored_once() {
    let mut cluster = Cluster::start_match(TUG_OF_WAR_CARTS, "", &["Bo"]);
    cluster.tap_keys_and_sync(0, "Enter Enter");
    cluster.tap_keys(1, "Tab");
    cluster.run_ticks(4);
    cluster.tap_keys(0, "Enter");
    assert_eq!(
        cluster.players[0].get_state_value("pulls"),
        json!([0, 0]),
        "the host must predict a win before the guest's input arrives"
    );
    cluster.run_ticks(120);
    assert_eq!(
        cluster.map_players(|player| (player.get_state_value("pulls"), player.get_stored_results())),
        vec![(json!([2, 0]), vec![]); 2]
    );

    cluster.join_guest("Cy", TUG_OF_WAR_CARTS);
    cluster.tap_keys_and_sync(0, "Enter");
    cluster.run_ticks(90);
    cluster.reload_player(1);
    cluster.run_ticks(90);
    assert_eq!(cluster.map_players(TestPlayer::get_stored_results), [vec![(3, false)], vec![(3, false)], vec![]]);
    assert_eq!(cluster.players[1].load_stored_data().list_score_owners()[0], "Bo");
    assert!(cluster.players[0].load_stored_data().save_view("tug").saved.is_empty());
    cluster.tap_keys_and_sync(1, "Enter");
    assert_eq!(cluster.map_players(|player| player.get_state_value("pulls")), vec![json!([0, 1]); 3]);
}

#[test]
fn sound_delayed_by_rollback_plays_once_in_full() {
    let mut cluster = Cluster::start_match(TUG_OF_WAR_CARTS, "", &["Bo"]);
    cluster.run_ticks(30);
    cluster.map_players(|player| player.platform().audio_frames.clear());
    cluster.tap_keys(0, "Enter");
    cluster.run_ticks(4);
    cluster.tap_keys_and_sync(1, "Backspace");
    let count_effect_frames = |player: &mut TestPlayer| {
        player.platform().audio_frames.iter().flat_map(|frame| frame.chip).filter(|voice| voice.effect).count()
    };
    assert_eq!(cluster.map_players(count_effect_frames), [carts::PULL_SOUND.ticks() as usize; 2]);
}

#[test]
fn menu_focus_loss_and_rewind_key_do_not_pause_match() {
    let mut cluster = Cluster::start_match(&[Cartridge::of::<InputLogCart>()], "", &["Bo"]);
    cluster.tap_keys_and_sync(0, "Enter");
    cluster.tap_keys(0, "Escape ArrowDown");
    cluster.players[1].receive(crate::support::create_key_down("F8"));
    cluster.run_ticks(10);
    cluster.players[1].set_focus(false);
    let before = cluster.map_players(|player| player.get_state_value("ticks").as_u64().unwrap());
    cluster.run_ticks(900);
    assert_eq!(cluster.map_players(|player| player.get_state_value("ticks")), [before[0] + 900, before[1] + 900]);
    assert_eq!(
        cluster.map_players(|player| (player.get_screen_name(), player.get_state_value("log"))),
        [("match-menu", json!("")), ("cart", json!(""))]
    );
}

#[test]
fn every_seat_can_send_button_text_and_pointer_input() {
    let mut cluster = Cluster::start_match(&[Cartridge::of::<InputLogCart>()], "", &["Bo"]);
    cluster.tap_keys_and_sync(1, "ArrowDown ArrowRight");
    cluster.tap_keys_and_sync(0, "Enter");
    cluster.tap_keys_and_sync(1, "ArrowUp KeyS Tab");
    cluster.tap_keys_and_sync(1, "KeyQ");
    cluster.players[1].click(30, 40);
    cluster.run_ticks(30);
    cluster.tap_keys_and_sync(0, "KeyZ");
    assert_eq!(cluster.map_players(|player| player.get_state_value("log")), ["2:up 3:down 3:x 'q' 30,40 'z'"; 2]);
}

#[test]
fn snake_versus_stores_score_per_seat_and_identical_replays() {
    let mut cluster = Cluster::start_match(CARTS, "cart snake\nset first-to 1", &["Bo"]);
    cluster.tap_keys_and_sync(0, "Enter");
    cluster.tap_keys_and_sync(1, "Enter");
    cluster.tap_keys_and_sync(1, "ArrowUp");
    assert_eq!(cluster.players[1].get_state_value("alive"), json!([true, true]));
    cluster.run_ticks(600);
    assert_eq!(cluster.players[0].get_state_value("champion"), 1);
    cluster.tap_keys(0, SAVE_REPLAY_KEYS);
    cluster.tap_keys(1, SAVE_REPLAY_KEYS);
    cluster.run_ticks(120);
    let final_state = cluster.players[0].get_state();
    for (seat, player) in cluster.players.iter_mut().enumerate() {
        assert_eq!(json!(player.get_stored_results()), json!([[final_state["scores"][seat], false]]));
        let replay = String::from_utf8(player.saved_files.remove(0).1).unwrap();
        assert_eq!(create_harness().state(&replay), final_state);
    }
}

#[test]
fn desync_ends_match_reports_tick_and_saves_both_replays() {
    let mut cluster = Cluster::start_match(&[Cartridge::of::<NondeterministicCart>()], "", &["Bo"]);
    cluster.run_ticks(240);
    for (seat, player) in (1..).zip(&mut cluster.players) {
        assert_eq!(player.get_screen_name(), "match-over");
        let ClientState::Disconnected(reason) = player.console().get_match_client().unwrap().state() else {
            panic!("the client is still connected")
        };
        assert!(reason.to_problem().message.ends_with("at tick 120"));
        assert!(player.saved_files[0].0.ends_with(&format!("-seat-{seat}.replay")));
    }
}

#[test]
fn cart_panic_in_match_is_reported_on_every_console() {
    let mut cluster = Cluster::start_match(&[Cartridge::of::<NondeterministicCart>()], "", &["Bo"]);
    cluster.tap_keys_and_sync(1, "Tab");
    assert_eq!(
        cluster.map_players(|player| (player.get_screen_name(), player.console().is_online())),
        [("message", false); 2]
    );
    for player in &mut cluster.players {
        let replay = String::from_utf8(player.saved_files.remove(0).1).unwrap();
        let opened = oxcade_console::script::Replay::open(player.console().carts(), &replay, Default::default());
        assert!(opened.unwrap().failure.unwrap().contains("injected panic on pad 2"));
    }
}

#[test]
fn disconnected_client_is_notified_and_match_continues() {
    let mut cluster = Cluster::start_match(TUG_OF_WAR_CARTS, "", &["Bo"]);
    cluster.stall_player(1, 20);
    cluster.run_ticks(22 * 60);
    cluster.tap_keys_and_sync(1, "Enter");
    cluster.stall_player(1, 99);
    cluster.run_ticks(45 * 60);
    cluster.tap_keys_and_sync(0, "Enter");
    assert_eq!(cluster.map_players(|player| player.get_screen_name()), ["cart", "match-over"]);
    assert_eq!(cluster.players[0].get_state_value("pulls"), json!([1, 1]));
    assert_eq!(cluster.players[0].console().get_match_client().unwrap().members().len(), 1);
}

#[test]
fn typed_address_and_code_join_room() {
    let mut cluster = Cluster::start_match(CARTS, "cart hangman", &[]);
    let code = cluster.get_room_link().code.to_string().to_lowercase();
    // With only a built-in relay, the Join page asks for the host's address before the code.
    let capabilities = Capabilities { relay: RelayAccess::BuiltIn, ..Capabilities::default() };
    cluster.add_player("Bo", SessionConfig { capabilities, ..create_config(CARTS, "") });
    cluster.tap_keys(1, "Escape ArrowDown ArrowDown ArrowDown Enter ArrowDown Enter");
    for text in [SimulatedNetwork::address().without_scheme(), &code] {
        for letter in text.chars() {
            cluster.players[1].receive(HostInput::OnScreenKey(letter));
            cluster.run_ticks(1);
        }
        cluster.tap_keys_and_sync(1, "Enter");
    }
    cluster.tap_keys_and_sync(0, "Enter");
    cluster.tap_keys_and_sync(0, "Enter");
    cluster.tap_keys_and_sync(0, "KeyO KeyX Enter");
    cluster.tap_keys_and_sync(1, "KeyX Enter");
    assert_eq!(cluster.map_players(|player| player.get_state_value("shown")), ["_X"; 2]);
    cluster.tap_keys_and_sync(1, "KeyO Enter");
    cluster.run_ticks(90);
    assert_eq!(
        cluster.map_players(|player| player.get_stored_results().len()),
        [0, 1],
        "only the guesser stores a result"
    );
}

#[test]
fn stick_is_replicated_and_centered_on_disconnect() {
    let mut cluster = Cluster::start_match(TUG_OF_WAR_CARTS, "", &["Bo"]);
    let get_stick = |player: &mut TestPlayer| {
        player.console().get_match_client().unwrap().rollback().unwrap().predicted().input().pad(1).stick()
    };
    cluster.players[1].receive(HostInput::Stick(0, 0, -100));
    cluster.run_ticks(20);
    cluster.players[1].receive(HostInput::Stick(0, 40, 0));
    cluster.run_ticks(20);
    let sticks = cluster.map_players(get_stick);
    assert!(sticks[0] == sticks[1] && (1..=40).contains(&sticks[0].x), "{sticks:?}");
    cluster.stall_player(1, 99);
    cluster.run_ticks(12 * 60);
    assert_eq!(get_stick(&mut cluster.players[0]), oxcade::Point::ZERO);
}

#[test]
fn non_participating_guest_stores_no_result() {
    let mut cluster = Cluster::start_match(&[Cartridge::of::<crate::support::InputLogCart>()], "", &["Bo"]);
    cluster.tap_keys_and_sync(0, "Enter");
    cluster.run_ticks(60);
    cluster.tap_keys_and_sync(0, "Enter Backspace");
    cluster.run_ticks(120);
    assert_eq!(cluster.map_players(|player| player.get_stored_results().len()), [1, 0]);
}
