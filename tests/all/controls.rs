//! Mapping of keyboard, gamepad and touch input to cart input.

use oxcade::{Device, Hint};
use oxcade_console::{HostInput, TouchPhase};

use crate::support::{InputLogCart, TestPlayer, create_key_down, create_key_up};

const SOUTH: usize = 0;
const EAST: usize = 1;
const DPAD_LEFT: usize = 14;

fn create_pad_tap(id: u32, button: usize) -> [HostInput; 2] {
    [HostInput::PadButton(id, button, true), HostInput::PadButton(id, button, false)]
}

#[test]
fn taps_within_one_tick_are_delivered_in_order() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    player.send_inputs([
        create_key_down("ArrowUp"),
        create_key_up("ArrowUp"),
        create_key_down("KeyA"),
        create_key_up("KeyA"),
        create_key_down("ArrowUp"),
        create_key_up("ArrowUp"),
    ]);
    assert_eq!(player.get_state_value("log"), "1:up 1:left 1:up");
    assert_eq!(player.get_state_value("held"), "");
}

#[test]
fn buttons_use_physical_keys_and_text_uses_keyboard_layout() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    let azerty_z = || [HostInput::KeyDown("KeyW".into(), Some('z')), create_key_up("KeyW")];
    // Tab enables text input. The next key is queued before that tick runs, and must still produce a character.
    player.send_inputs(
        [
            azerty_z(),
            [create_key_down("Tab"), create_key_up("Tab")],
            azerty_z(),
            [create_key_down("ArrowLeft"), create_key_up("ArrowLeft")],
        ]
        .concat(),
    );
    player.run_ticks(2);
    assert_eq!(player.get_state_value("log"), "1:up 1:x 'z' 1:left");
}

#[test]
fn button_is_held_until_all_bound_keys_are_released() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    player.send_inputs([create_key_down("KeyD"), create_key_down("ArrowRight"), create_key_up("KeyD")]);
    assert_eq!(player.get_state_value("held"), "right");
    player.send_inputs([create_key_up("ArrowRight")]);
    assert_eq!(player.get_state_value("held"), "");
}

#[test]
fn focus_loss_pauses_stops_ticking_and_releases_keys() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    player.send_inputs([create_key_down("ArrowLeft")]);
    player.set_focus(false);
    player.receive(create_key_down("Enter"));
    player.platform().micros += 60_000_000;
    assert!(!player.advance() && player.is_asleep());
    player.set_focus(true);
    player.run_ticks(1);
    assert_eq!(player.get_screen_name(), "paused");
    player.tap_keys("Escape");
    player.run_ticks(1);
    assert_eq!(
        (player.get_state_value("held"), player.get_state_value("log"), player.get_state_value("ticks")),
        ("".into(), "1:left".into(), 2.into())
    );
}

#[test]
fn pad_disconnect_pauses_and_releases_buttons_and_another_pad_resumes() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    player.send_inputs([
        HostInput::Plugged(7, true),
        HostInput::PadButton(7, DPAD_LEFT, true),
        HostInput::Stick(7, 0, 100),
    ]);
    assert_eq!(player.get_state_value("held"), "down left");
    player.send_inputs([HostInput::Plugged(7, false)]);
    assert_eq!(player.get_screen_name(), "paused");
    player.send_inputs([HostInput::Plugged(8, true)].into_iter().chain(create_pad_tap(8, SOUTH)));
    player.run_ticks(1);
    assert_eq!((player.get_screen_name(), player.get_state_value("held")), ("cart", "".into()));
}

#[test]
fn stick_to_dpad_conversion_has_hysteresis() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    for (x, y) in [(20, 0), (55, 10), (45, 20), (52, 30), (85, 52), (10, 0), (-70, -70)] {
        player.send_inputs([HostInput::Stick(0, x, y)]);
    }
    assert_eq!(player.get_state_value("log"), "1:right 1:up 1:left");
}

#[test]
fn keyboard_is_split_between_players_without_pads() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    player.tap_keys("KeyC KeyW ArrowDown");
    assert_eq!(player.get_state_value("log"), "1:y 2:up 1:down");
    player.send_inputs([HostInput::Plugged(5, true)]);
    player.tap_keys("KeyW");
    player.send_inputs(create_pad_tap(5, DPAD_LEFT));
    player.tap_keys("KeyC KeyW");
    player.send_inputs(create_pad_tap(5, DPAD_LEFT));
    assert_eq!(player.get_state_value("log"), "1:y 2:up 1:down 1:up 2:left 1:y 2:up 3:left");
}

#[test]
fn touch_gesture_produces_chained_swipes_or_tap() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    let stroke =
        [(TouchPhase::Down, 50, 50), (TouchPhase::Move, 70, 52), (TouchPhase::Move, 90, 50), (TouchPhase::Up, 92, 20)];
    player.send_inputs(stroke.map(|(finger, x, y)| HostInput::Finger(finger, x, y)));
    player.send_inputs([HostInput::Finger(TouchPhase::Down, 9, 8), HostInput::Finger(TouchPhase::Up, 11, 8)]);
    assert_eq!(player.get_state_value("log"), "1:right 1:up 9,8");
}

#[test]
fn prompts_follow_last_used_device() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    let get_hint_name = |player: &mut TestPlayer| player.console().input().prefs().name(Hint::A).to_string();
    player.send_inputs(create_pad_tap(0, DPAD_LEFT));
    assert_eq!(get_hint_name(&mut player), "Ⓐ");
    player.tap_keys("ArrowUp");
    assert_eq!(get_hint_name(&mut player), "Enter");
}

const OPEN_SETTINGS_KEYS: &str = "Escape ArrowUp ArrowUp ArrowUp Enter";

#[test]
fn remapped_key_persists_and_reset_remains_reachable() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    // Binds Enter to Up. The menus must still accept Enter as confirmation.
    player.tap_keys(&format!("{OPEN_SETTINGS_KEYS} ArrowUp ArrowUp ArrowUp Enter Enter Enter Escape Escape Escape"));
    let mut player = TestPlayer::with_cart::<InputLogCart>(&player.get_journal());
    player.wait_and_tap_keys("Enter ArrowUp");
    assert_eq!(player.get_state_value("log"), "1:up 1:a");
    assert_eq!(&*player.console().input().prefs().name(Hint::A), "↑");
    player.tap_keys(&format!(
        "{OPEN_SETTINGS_KEYS} ArrowUp ArrowUp ArrowUp Enter ArrowUp Enter Escape Escape Escape Enter"
    ));
    assert_eq!(player.get_state_value("log"), "1:up 1:a 1:a");
    assert_eq!(*player.load_stored_data().settings().bindings(Device::Keyboard), Default::default());
}

#[test]
fn pad_buttons_can_be_swapped() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    player.tap_keys(&format!("{OPEN_SETTINGS_KEYS} ArrowUp Enter ArrowDown ArrowDown ArrowDown ArrowDown Enter"));
    player.send_inputs(create_pad_tap(0, EAST));
    player.tap_keys("Escape Escape Escape");
    player.send_inputs(create_pad_tap(0, EAST));
    player.send_inputs(create_pad_tap(0, SOUTH));
    assert_eq!(player.get_state_value("log"), "1:a 1:b");
}

#[test]
fn prompts_show_non_character_keys_during_text_input() {
    let mut player = TestPlayer::with_cart::<InputLogCart>(r#"{"format":1,"settings":{"keys":{"a":"KeyQ"}}}"#);
    let get_hint_names = |player: &mut TestPlayer| {
        player.run_ticks(1);
        [Hint::A, Hint::Rewind].map(|hint| player.console().input().prefs().name(hint).to_string())
    };
    assert_eq!(get_hint_names(&mut player), ["Q", "R/F8"]);
    player.tap_keys("Tab");
    assert_eq!(get_hint_names(&mut player), ["Enter", "F8"]);
}

#[test]
fn letter_typed_just_after_game_end_does_not_rewind() {
    let mut player = TestPlayer::with_cart::<oxcade_carts::hangman::Hangman>("");
    player.open_file("words.txt", b"a");
    player.tap_keys("Enter KeyA Enter");
    player.hold_key("KeyR", 5);
    assert_eq!(player.get_state_value("phase"), "won");
    player.run_ticks(60);
    player.hold_key("KeyR", 60);
    assert_eq!(player.get_state_value("phase"), "playing");
}

#[test]
fn debug_overlay_marks_game_as_practice() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    player.tap_keys("Escape F9 F9 Escape Enter Backspace Enter Backspace");
    assert_eq!(player.load_stored_data().scores().iter().map(|game| game.practice).collect::<Vec<_>>(), [true, false]);
}
