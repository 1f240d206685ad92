//! Gamepad tests, from evdev events to the input that the cart receives.

use std::time::Duration;

use crate::fixture::{DisplayFixture, wait_until};
use crate::scripted_pad::{RETRO, ScriptedPad, UNMAPPED, XBOX};

const SNAKE_ARGS: &str = "snake --mute --scale 1 --record run.replay";
/// Up, left, down and right as `(axis index, sign)`.
const DIRECTIONS: [(usize, i32); 4] = [(1, -1), (0, -1), (1, 1), (0, 1)];

/// Returns the first letter of each button press in the recording.
fn read_recorded_presses(fixture: &DisplayFixture) -> String {
    let replay = fixture.read_file("run.replay");
    let tokens = replay.lines().filter(|line| line.starts_with("play ")).flat_map(|line| line.split(' '));
    tokens.filter_map(|token| token.strip_prefix('+')?.chars().next()).collect()
}

#[track_caller]
fn assert_presses(fixture: &DisplayFixture, expected: &str) {
    assert_eq!(
        wait_until("the presses", || Some(read_recorded_presses(fixture))
            .filter(|actual| actual.len() >= expected.len())),
        expected
    );
}

#[test]
fn xbox_pad_hat_stick_and_start_button_are_mapped() {
    let fixture = DisplayFixture::new();
    let pad = ScriptedPad::new(&fixture, XBOX);
    let game = fixture.open_console_with(pad.build_launcher(), SNAKE_ARGS);
    for (axis, sign) in [(7, 1), (7, -1), (1, 1), (1, -1)] {
        pad.tap_axis(axis, sign);
    }
    assert_presses(&fixture, "dudu");
    pad.tap_button(7);
    game.wait_for_frame("tap start", 1);
    assert!(fixture.read_file("run.replay").contains("prompts pad pads=1"));
}

#[test]
fn retro_pad_maps_four_directions_and_button_labels() {
    let fixture = DisplayFixture::new();
    let pad = ScriptedPad::new(&fixture, RETRO);
    let _game = fixture.open_console_with(pad.build_launcher(), SNAKE_ARGS);
    for (axis, sign) in DIRECTIONS {
        pad.tap_axis(axis, sign);
    }
    pad.tap_button(2);
    assert_presses(&fixture, "uldra");
    assert!(fixture.read_file("run.replay").contains(r#""Ⓑ" "Ⓐ" "Ⓨ" "Ⓧ""#));
}

#[test]
fn unmapped_pad_is_configured_through_setup_page() {
    let fixture = DisplayFixture::new();
    let pad = ScriptedPad::new(&fixture, UNMAPPED);
    let _game = fixture.open_console_with(pad.build_launcher(), SNAKE_ARGS);
    pad.tap_button(3);
    pad.tap_button(3);
    for (axis, sign) in [(1, -1), (1, 1), (0, -1), (0, 1)] {
        pad.tap_axis(axis, sign);
    }
    for button in [3, 4, 9, 0, 1, 5] {
        pad.tap_button(button);
    }
    wait_until("the stored gamepad mapping", || {
        fixture.read_file("data/journal.jsonl").contains("f0f0-0f0f-Test Pad").then_some(())
    });
    for (axis, sign) in DIRECTIONS {
        pad.tap_axis(axis, sign);
    }
    pad.tap_button(3);
    assert_presses(&fixture, "uldra");
}

#[test]
fn pad_disconnect_pauses_and_reconnect_works_while_unfocused() {
    let fixture = DisplayFixture::new();
    let other = fixture.open_console("--mute --scale 1");
    fixture.run_xdotool(&format!("windowmove {} 600 400", other.window));
    let pad = ScriptedPad::new(&fixture, XBOX);
    let game = fixture.open_console_with(pad.build_hotplug_launcher(), SNAKE_ARGS);
    pad.tap_axis(7, 1);
    assert_presses(&fixture, "d");
    pad.disconnect();
    game.wait_for_frame("prompts keyboard\ntap start", 1);
    other.focus();
    for step in [ScriptedPad::connect, ScriptedPad::disconnect, ScriptedPad::connect] {
        // This is the shortest realistic interval between physical reconnections.
        std::thread::sleep(Duration::from_millis(300));
        step(&pad);
    }
    game.focus();
    // Input is discarded until the window has resumed. The first B closes the menu, and the next reaches the cart.
    wait_until("gamepad input after reconnection", || {
        pad.tap_button(1);
        read_recorded_presses(&fixture).contains('b').then_some(())
    });
}

#[test]
fn pad_input_resets_display_idle_timer() {
    let fixture = DisplayFixture::new();
    let pad = ScriptedPad::new(&fixture, XBOX);
    let game = fixture.open_console_with(pad.build_launcher(), SNAKE_ARGS);
    fixture.run_xdotool("key Escape");
    game.wait_for_frame("tap start", 1);
    let read_idle_ms = || {
        let output = fixture.build_command("xprintidle").output().expect("./x test installs xprintidle");
        String::from_utf8(output.stdout).unwrap().trim().parse::<u32>().unwrap()
    };
    let before = wait_until("the display to idle", || Some(read_idle_ms()).filter(|&milliseconds| milliseconds > 500));
    let start_time = std::time::Instant::now();
    wait_until("the idle timer to reset", || {
        pad.tap_axis(7, 1);
        let idle_ms_without_reset = before + start_time.elapsed().as_millis() as u32;
        (read_idle_ms() + 400 < idle_ms_without_reset).then_some(())
    });
}
