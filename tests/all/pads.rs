//! Button labels of gamepad models, and setup of gamepads that have no known mapping.

use oxcade::Hint;
use oxcade_console::{HostInput, PadMapping};

use crate::support::{InputLogCart, TestPlayer};

const PAD_ID: u32 = 3;
/// The axis index at which browsers report a single-axis hat switch.
const HAT_AXIS: u32 = 9;
const HAT_NEUTRAL: i32 = 129;

fn connect_pad(player: &mut TestPlayer, model: &str, listing: PadMapping) {
    player.send_inputs([HostInput::Plugged(PAD_ID, true), HostInput::PadModel(PAD_ID, model.into(), listing)]);
}

fn tap_buttons(player: &mut TestPlayer, button_indexes: &[u32]) {
    for &button_index in button_indexes {
        player.send_inputs([true, false].map(|is_down| HostInput::NumberedButton(PAD_ID, button_index, is_down)));
    }
}

fn move_axes(player: &mut TestPlayer, moves: &[(u32, i32)]) {
    for &(axis, percent) in moves {
        player.send_inputs([HostInput::NumberedAxis(PAD_ID, axis, percent)]);
    }
}

fn assert_screen_matches(player: &mut TestPlayer, golden: &str) {
    crate::support::assert_golden(golden, player.draw());
}

#[test]
fn unknown_pad_opens_setup_and_mapping_persists() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    connect_pad(&mut player, "Arcade Stick", PadMapping::Unknown);
    // A released trigger reports -100, which must not count as a press.
    move_axes(&mut player, &[(2, -100)]);
    assert_eq!(player.get_screen_name(), "cart");
    tap_buttons(&mut player, &[7]);
    assert_screen_matches(&mut player, "console-pad-offer");
    tap_buttons(&mut player, &[7]);
    move_axes(&mut player, &[(1, -100), (1, -45), (1, -90), (1, 100), (1, 0), (0, -100), (0, 100), (0, 0)]);
    // Setup ignores the trigger axis. The next three buttons are A, B and Start.
    move_axes(&mut player, &[(2, 100), (2, -100)]);
    tap_buttons(&mut player, &[7, 5, 1]);
    assert_screen_matches(&mut player, "console-pad-setup");
    // Pressing A again skips X and Y.
    tap_buttons(&mut player, &[7, 7, 4]);
    assert_eq!((player.get_screen_name(), player.get_state_value("log")), ("cart", "".into()));

    let mut player = TestPlayer::with_cart::<InputLogCart>(&player.get_journal());
    connect_pad(&mut player, "Arcade Stick", PadMapping::Unknown);
    move_axes(&mut player, &[(1, 100), (1, -100), (0, 100)]);
    tap_buttons(&mut player, &[7, 6]);
    assert_eq!(
        (player.get_state_value("log"), player.get_state_value("held")),
        ("1:down 1:up 1:right 1:a".into(), "up right".into())
    );
    tap_buttons(&mut player, &[1]);
    assert_eq!(player.get_screen_name(), "paused");
}

#[test]
fn single_axis_hat_reports_eight_directions() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    connect_pad(&mut player, "Joystick", PadMapping::Unknown);
    move_axes(&mut player, &[(HAT_AXIS, HAT_NEUTRAL)]);
    tap_buttons(&mut player, &[0, 0]);
    for position in [-100, 14, 71, -43] {
        move_axes(&mut player, &[(HAT_AXIS, position), (HAT_AXIS, HAT_NEUTRAL)]);
    }
    tap_buttons(&mut player, &[0; 6]);
    player.run_ticks(60);
    let directions = [-100, -71, -43, -14, 14, 43, 71, 100, HAT_NEUTRAL].map(|position| {
        move_axes(&mut player, &[(HAT_AXIS, position)]);
        player.get_state_value("held")
    });
    assert_eq!(directions, ["up", "up right", "right", "down right", "down", "down left", "left", "up left", ""]);
}

#[test]
fn declined_pad_setup_is_offered_again_only_in_menus() {
    let mut player = TestPlayer::with_cart::<InputLogCart>("");
    connect_pad(&mut player, "Joystick", PadMapping::Unknown);
    tap_buttons(&mut player, &[0]);
    player.tap_keys("Escape");
    tap_buttons(&mut player, &[0]);
    assert_eq!(player.get_screen_name(), "cart");
    player.tap_keys("Escape");
    tap_buttons(&mut player, &[0]);
    assert_eq!(player.get_screen_name(), "pad-setup");
}

#[test]
fn prompts_use_button_labels_of_pad_model() {
    for (model, expected) in [
        ("045e-028e-Xbox 360 Controller", "Ⓐ Ⓑ Start LB"),
        ("Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)", "⊗ ⊚ Option L1"),
        ("DualSense Wireless Controller Extended Gamepad", "⊗ ⊚ Option L1"),
        ("057e-2009-Pro Controller", "Ⓑ Ⓐ + L"),
        ("081f-e401-Super Famicom Controller", "Ⓑ Ⓐ Start L"),
    ] {
        let mut player = TestPlayer::with_cart::<InputLogCart>("");
        connect_pad(&mut player, model, PadMapping::Known);
        player.send_inputs([HostInput::Stick(PAD_ID, 0, 100)]);
        let prefs = player.console().input().prefs();
        assert_eq!(
            [Hint::A, Hint::B, Hint::Start, Hint::Rewind].map(|hint| prefs.name(hint).to_string()).join(" "),
            expected
        );
    }
}

#[test]
fn menus_use_button_labels_of_pad_model() {
    let mut player = TestPlayer::with_carts(oxcade_lists::CARTS, "");
    player.tap_keys("Escape ArrowUp ArrowUp Enter ArrowUp Enter");
    connect_pad(&mut player, "054c-0ce6-DualSense", PadMapping::Known);
    player.send_inputs([HostInput::Stick(PAD_ID, 0, 100)]);
    assert_screen_matches(&mut player, "console-playstation");
}
