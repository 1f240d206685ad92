//! Key remapping: every button stays usable and every prompt label fits, for any bindings.

use oxcade::{Button, Cartridge, Device, Hint, Rng};
use oxcade_carts::hangman::Hangman;
use oxcade_runtime::save_data::SaveData;
use oxcade_runtime::save_data::bindings::labels::{ActiveDevice, MAX_LABEL_LENGTH, PadFamily, get_control_label};
use oxcade_runtime::save_data::bindings::{Bindings, KeyboardMode, REMAPPABLE_BUTTONS};

use crate::support::{InputLogCart, TestPlayer};

/// The journal line that a released build stored after Enter was bound to Rewind.
const REWIND_ON_ENTER: &str = r#"{"format":1,"settings":{"keys":{"a":"KeyR","rewind":"Enter"}}}"#;
const KEY_CODES: &str = "ArrowUp ArrowDown ArrowLeft ArrowRight KeyW KeyA KeyS KeyD KeyR KeyC KeyX Digit1 Enter Space Tab \
    Backspace F8 F12 NumpadEnter Numpad8 NumpadSubtract NumpadMemoryRecall BracketRight Backslash Quote IntlBackslash \
    ShiftRight CapsLock PrintScreen ContextMenu PageDown Home AudioVolumeMute";

fn get_hint_name(player: &mut TestPlayer, hint: Hint) -> String {
    player.run_ticks(1);
    player.console().input().prefs().name(hint).to_string()
}

#[test]
fn hangman_prompts_show_working_keys_when_rewind_is_bound_to_enter() {
    let mut player = TestPlayer::with_carts(&[Cartridge::of::<Hangman>()], REWIND_ON_ENTER);
    player.open_file("words.txt", b"cat");
    assert_eq!(get_hint_name(&mut player, Hint::A), "R");
    player.run_ticks(30);
    player.tap_keys("KeyR");
    assert_eq!([Hint::A, Hint::Rewind].map(|hint| get_hint_name(&mut player, hint)), ["Enter", "F8"]);
    player.run_ticks(30);
    player.tap_keys("KeyC Enter KeyA Enter KeyT Enter");
    // An extra Enter just after text input ends must not start a rewind.
    player.hold_key("Enter", 10);
    assert_eq!(player.get_state_value("phase"), "won");
}

#[test]
fn shared_keyboard_preserves_direction_keys_of_both_players() {
    let mut player = TestPlayer::with_cart::<InputLogCart>(r#"{"format":1,"settings":{"keys":{"a":"KeyS"}}}"#);
    player.tap_keys("KeyS KeyC KeyS");
    assert_eq!(player.get_state_value("log"), "1:a 1:y 2:down");
    assert_eq!(get_hint_name(&mut player, Hint::A), "Enter");
}

#[test]
fn conflicting_or_reserved_bindings_leave_every_button_bound() {
    let line = r#"{"format":1,"settings":{"keys":{"up":"KeyQ","a":"KeyQ","b":"Escape","x":"F2","y":""}}}"#;
    let save_data = SaveData::from_journal(line.as_bytes()).0;
    let keys = save_data.settings().bindings(Device::Keyboard);
    assert_eq!(keys.get_primary_control(Device::Keyboard, Button::A), "KeyQ");
    for button in REMAPPABLE_BUTTONS {
        assert_eq!(
            keys.find_button(Device::Keyboard, keys.get_primary_control(Device::Keyboard, button)),
            Some(button)
        );
    }
    assert!(!keys.is_customized(Button::B) && !keys.is_customized(Button::X) && !keys.is_customized(Button::Y));
}

#[test]
fn random_bindings_round_trip_cover_every_button_and_have_short_labels() {
    let mut rng = Rng::new(1);
    let codes: Vec<_> = KEY_CODES.split(' ').collect();
    for round in 0..300 {
        let mut keys = Bindings::default();
        for _ in 0..round % 12 {
            let (button, code) =
                (REMAPPABLE_BUTTONS[rng.below(9) as usize], codes[rng.below(codes.len() as i32) as usize]);
            let previous_button =
                REMAPPABLE_BUTTONS.into_iter().find(|&other| keys.get_primary_control(Device::Keyboard, other) == code);
            assert_eq!(keys.bind(Device::Keyboard, button, code), previous_button.filter(|&other| other != button));
        }
        assert_eq!(serde_json::from_str::<Bindings>(&serde_json::to_string(&keys).unwrap()).unwrap(), keys);
        for keyboard in [KeyboardMode::Buttons, KeyboardMode::Typing] {
            let active_bindings = keys.resolve(keyboard);
            for button in REMAPPABLE_BUTTONS {
                let primary_key = active_bindings.get_primary_control(Device::Keyboard, button);
                let must_not_type = keyboard == KeyboardMode::Typing && button != Button::Y;
                let key =
                    if must_not_type { active_bindings.find_non_character_key(button).unwrap() } else { primary_key };
                assert_eq!(active_bindings.find_button(Device::Keyboard, key), Some(button), "{keys:?}");
            }
            let names = ActiveDevice { keyboard_mode: keyboard, ..ActiveDevice::default() }.get_hint_labels(&keys);
            assert!(names.iter().all(|name| (1..=MAX_LABEL_LENGTH).contains(&name.chars().count())), "{names:?}");
        }
    }
}

#[test]
fn key_labels_match_keycaps() {
    let codes = ["BracketLeft", "Backslash", "ShiftRight", "Numpad7", "NumpadSubtract", "PageDown", "Digit4", "F12"];
    let names = codes.map(|code| get_control_label(code, PadFamily::Xbox).to_string());
    assert_eq!(names, ["[", "\\", "RShift", "Num7", "Num-", "PgDn", "4", "F12"]);
}
