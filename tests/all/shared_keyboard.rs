//! Two players on one keyboard: their keys, the page that rebinds them, and the prompts that name them.

use oxcade::prelude::*;
use oxcade::testing::Harness;
use oxcade::{Cartridge, Seat};
use oxcade_console::HostInput;
use oxcade_runtime::save_data::SaveData;
use oxcade_runtime::save_data::bindings::Bindings;
use oxcade_runtime::save_data::bindings::shared::{PLAYER_BUTTON_COUNT, SharedKeyboard, SharedKeys};

use crate::support::{TestPlayer, assert_golden};

/// The keys that lead from the cart to the page, whose cursor is then on the row that selects the player.
const OPEN_PAGE_KEYS: &str = "Escape ArrowUp ArrowUp ArrowUp Enter ArrowUp ArrowUp Enter";
const CLOSE_PAGE_KEYS: &str = "Escape Escape Escape";
const ALL_PRESSES: &str = "up down left right a b x y";

/// Logs the presses of two players, and draws each one's device and prompts.
#[derive(Clone, Default)]
struct CoopCart {
    presses: [Vec<&'static str>; 2],
}

impl Cart for CoopCart {
    const INFO: Info = Info::new("coop", "Co-op").help("Light every lamp, and leave together.").controls(&[
        (Hint::Move, "Walk"),
        (Hint::A, "Swing the sword"),
        (Hint::B, "Lift and throw"),
        (Hint::X, "Map"),
        (Hint::Y, "Lantern"),
    ]);

    fn new(_: &mut Context) -> Self {
        Self::default()
    }

    fn update(&mut self, ctx: &mut Context) {
        for (pad, button) in ctx.input().presses() {
            self.presses[pad].push(button.name());
        }
    }

    fn draw(&self, screen: &mut Screen) {
        for pad in 0..2 {
            let x = 4 + 268 * pad as i32;
            screen.text(screen.prefs().seat(pad, 2), x, 4, Color::WHITE);
            screen.with_seat(pad, |screen| {
                for (row, hint) in (1..).zip([Hint::A, Hint::B, Hint::X, Hint::Y]) {
                    ui::key(screen, hint, x, 4 + 13 * row);
                }
            });
        }
    }

    fn players(&self) -> usize {
        2
    }

    fn state(&self, state: &mut State) {
        state.add("presses", self.presses.each_ref().map(|presses| presses.join(" ")));
    }
}

/// Taps `keys` in a new session on `journal`, and returns the buttons that each player pressed.
fn list_presses(journal: &str, keys: &str) -> [String; 2] {
    let mut player = TestPlayer::with_cart::<CoopCart>(journal);
    player.tap_keys(keys);
    serde_json::from_value(player.get_state_value("presses")).unwrap()
}

fn get_prompt_text(player: &mut TestPlayer) -> String {
    player.run_ticks(1);
    player.get_screen_text().join(" ")
}

#[test]
fn each_player_has_every_button_on_their_own_half() {
    let first_keys = "ArrowUp ArrowDown ArrowLeft ArrowRight Enter Backspace KeyO KeyP";
    assert_eq!(list_presses("", first_keys), [ALL_PRESSES, ""]);
    assert_eq!(list_presses("", "KeyW KeyS KeyA KeyD Space KeyV KeyX KeyC"), ["", ALL_PRESSES]);
    assert_eq!(list_presses("", "KeyZ Tab NumpadEnter"), ["a", "a x"]);
}

#[test]
fn prompts_name_each_players_device_and_keys() {
    let mut player = TestPlayer::with_cart::<CoopCart>("");
    assert_eq!(get_prompt_text(&mut player), "Arrows Enter Bksp O P WASD Space V X C");
    assert_eq!(&*player.console().input().prefs().name(Hint::X), "O");
    // With a pad for the second player, the first has the whole keyboard.
    player.send_inputs([HostInput::Plugged(0, true)]);
    assert_eq!(get_prompt_text(&mut player), "Arrows Enter Bksp Tab C Pad 1 Ⓐ Ⓑ Ⓧ Ⓨ");
    player.tap_keys("KeyW KeyX KeyC KeyO");
    assert_eq!(player.get_state_value("presses"), serde_json::json!(["up x y", ""]));
}

#[test]
fn only_local_player_of_a_match_sees_the_device_in_use() {
    let prefs = oxcade::Prefs { gamepads: 1, remote: [true, false, true, true], ..Default::default() };
    assert_eq!([0, 1].map(|pad| prefs.for_pad(pad, 2)), [prefs; 2]);
}

#[test]
fn rebound_keys_are_stored_named_recorded_and_reset() {
    let mut player = TestPlayer::with_cart::<CoopCart>("");
    player.tap_keys(&format!("{OPEN_PAGE_KEYS} ArrowRight"));
    for key in ["KeyT", "KeyG", "KeyF", "KeyH", "KeyO"] {
        player.tap_keys(&format!("ArrowDown Enter {key}"));
    }
    assert!(player.is_text_on_screen("Swapped: P1 X is now Space."));
    assert_golden("console-keyboard-for-two", player.draw());
    player.tap_keys(CLOSE_PAGE_KEYS);
    assert_eq!(get_prompt_text(&mut player), "Arrows Enter Bksp Space P TFGH O V X C");
    // W and Z were keys of buttons that now have others.
    assert_eq!(list_presses(&player.get_journal(), "KeyT KeyO Space KeyW KeyZ"), ["x", "up a"]);
    assert_eq!(*player.load_stored_data().settings().bindings(Device::Keyboard), Bindings::default());

    let mut replayed = Harness::of::<CoopCart>().play(&player.take_screenshot_replay());
    assert_eq!(replayed.input().prefs().seat(1, 2), Seat::Keys(oxcade::Label::new("TFGH")));
    assert_eq!(replayed.draw().hash(), player.session().console_mut().draw().hash());

    player.tap_keys(&format!("{OPEN_PAGE_KEYS} ArrowUp Enter {CLOSE_PAGE_KEYS}"));
    assert_eq!(get_prompt_text(&mut player), "Arrows Enter Bksp O P WASD Space V X C");
}

#[test]
fn console_keeps_its_own_keys() {
    let mut player = TestPlayer::with_cart::<CoopCart>("");
    player.tap_keys(&format!("{OPEN_PAGE_KEYS} ArrowDown Enter F8 ControlLeft"));
    player.send_inputs([HostInput::PadButton(0, 0, true), HostInput::Plugged(0, false)]);
    assert!(player.is_text_on_screen("press one…"));
    player.tap_keys("KeyR");
    assert!(player.is_text_on_screen("Two players now rewind with F8."));
    player.tap_keys(&format!("{CLOSE_PAGE_KEYS} KeyR"));
    assert_eq!(player.get_state_value("presses")[0], "up");
    assert_eq!(&*player.console().input().prefs().name(Hint::Rewind), "F8");
    player.hold_key("F8", 5);
    assert_eq!(player.get_state_value("presses")[0], "");
}

#[test]
fn first_player_keeps_keys_that_were_stored_for_one_player() {
    let journal = r#"{"format":1,"settings":{"keys":{"a":"KeyJ","b":"KeyO","rewind":"KeyT"}}}"#;
    assert_eq!(list_presses(journal, "KeyJ Enter KeyO Backspace Space"), ["a a b x", "a"]);
    let player = TestPlayer::with_cart::<CoopCart>(journal);
    assert_eq!(player.console().find_key_binding("KeyT"), Some((0, Button::Rewind)));
    // These need a key of the second player, so the defaults apply.
    let journal = r#"{"format":1,"settings":{"keys":{"a":"KeyV","b":"KeyJ"}}}"#;
    assert_eq!(list_presses(journal, "KeyV KeyJ Enter"), ["a", "b"]);
}

#[test]
fn invalid_stored_keys_give_the_defaults() {
    let valid: Vec<String> = ('A'..='P').map(|letter| format!("Key{letter}")).collect();
    let has_default_keys = |keys: &[String]| {
        let line = serde_json::json!({"format": 3, "id": 1, "time": 1, "settings": {"shared_keys": keys}});
        let (save_data, errors) = SaveData::from_journal(format!("{line}\n").as_bytes());
        assert_eq!(errors.first_line, None);
        save_data.settings().get_shared_keyboard().has_default_keys()
    };
    assert!(!has_default_keys(&valid) && has_default_keys(&valid[1..]));
    for key in ["KeyB", "Escape", "F8", "F2", "South", ""] {
        assert!(has_default_keys(&[&[key.into()], &valid[1..]].concat()), "{key}");
    }
}

#[test]
fn every_button_keeps_its_own_key_under_random_bindings() {
    const KEYS: [&str; 12] =
        ["ArrowUp", "Enter", "KeyO", "KeyW", "Space", "KeyC", "KeyZ", "Tab", "KeyR", "KeyJ", "Numpad4", "ShiftLeft"];
    let mut rng = Rng::new(1);
    let buttons = &Button::ALL[..PLAYER_BUTTON_COUNT];
    for _ in 0..200 {
        let mut single_bindings = Bindings::default();
        let mut stored = SharedKeys::default();
        for _ in 0..rng.below(8) {
            let key = *rng.pick(&KEYS).unwrap();
            let button = *rng.pick(buttons).unwrap();
            match rng.below(4) {
                0 => _ = single_bindings.bind(Device::Keyboard, Button::Rewind, key),
                1 => _ = single_bindings.bind(Device::Keyboard, button, key),
                roll => {
                    let mut keyboard = SharedKeyboard::new(&stored, &single_bindings);
                    keyboard.bind(roll as usize - 2, button, key);
                    stored = keyboard.to_stored_keys();
                }
            }
        }
        let keyboard = SharedKeyboard::new(&stored, &single_bindings);
        for (player_index, &button) in (0..2).flat_map(|index| buttons.iter().map(move |button| (index, button))) {
            assert_eq!(keyboard.find_button(keyboard.get_key(player_index, button)), Some((player_index, button)));
        }
        assert_eq!(keyboard.find_button(keyboard.get_rewind_key()), Some((0, Button::Rewind)));
        assert_eq!(keyboard.find_button("Escape"), Some((0, Button::Start)));
    }
}

#[test]
fn how_to_play_with_both_players_keys_matches_golden() {
    let mut player = TestPlayer::with_carts(&[Cartridge::of::<CoopCart>()], "");
    player.select_pause_menu_row(2);
    assert!(get_prompt_text(&mut player).contains("Enter Space Swing the sword Bksp V Lift and throw O X Map"));
    assert_golden("console-help-coop", player.draw());
}
