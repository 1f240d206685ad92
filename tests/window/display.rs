//! Tests of keyboard input, pixel-exact output, resizing, focus and fullscreen under X11.

use oxcade::Rng;
use oxcade_core::runtime_api::Filter;

use crate::fixture::{DisplayFixture, OXCADE_EXECUTABLE, wait_until};

fn assert_window_matches_headless_frame(presenter: &str) {
    let fixture = DisplayFixture::new();
    fixture.write_file("words.txt", "otter");
    let mut game = fixture
        .open_console(&format!("hangman --file words.txt --scale 2 --record run.replay --presenter {presenter}"));
    fixture.run_xdotool("key Return t Return shift+Z Return Escape Down");
    game.wait_for_frame("tap start\ntap down", 2);
    let state = fixture.replay_recording("").state();
    assert_eq!((&state["shown"], &state["wrong"]), (&"_TT__".into(), &"Z".into()));

    let mut rng = Rng::new(1);
    let resize_commands: Vec<_> =
        (0..60).map(|_| format!("windowsize {} {} {}", game.window, rng.range(1..=1200), rng.range(1..=700))).collect();
    fixture.run_xdotool(&resize_commands.join(" sleep 0.005 "));
    game.resize(1, 1);
    fixture.run_xdotool("key Down");
    for (width, height, scale) in [(1001, 603, 3), (961, 541, 3), (700, 200, 1)] {
        game.resize(width, height);
        game.wait_for_frame("tap start\ntap down down", scale);
    }
    assert!(game.process.is_alive());
}

#[test]
fn cpu_presenter_matches_headless_frame_at_any_size() {
    assert_window_matches_headless_frame("cpu");
}

#[test]
fn gpu_presenter_matches_headless_frame_at_any_size() {
    assert_window_matches_headless_frame("gpu");
}

#[test]
fn both_presenters_apply_the_crt_filter() {
    for presenter in ["cpu", "gpu"] {
        let fixture = DisplayFixture::new();
        let game =
            fixture.open_console(&format!("snake --scale 2 --filter crt --record run.replay --presenter {presenter}"));
        fixture.run_xdotool("key Escape");
        game.wait_for_filtered_frame("tap start", 2, Filter::Crt);
        game.resize(1000, 601);
        fixture.run_xdotool("key Down");
        game.wait_for_filtered_frame("tap start\ntap down", 3, Filter::Crt);
    }
}

#[test]
fn mouse_selects_cart_on_hidpi_display_with_empty_stderr() {
    let fixture = DisplayFixture::new();
    let mut hidpi = fixture.build_command(OXCADE_EXECUTABLE);
    hidpi.env("WINIT_X11_SCALE_FACTOR", "1.25");
    let game = fixture.open_console_with(hidpi, "--record run.replay");
    fixture.run_xdotool(&format!("mousemove --window {} 960 320 click 1 sleep 0.1 key Escape", game.window));
    game.wait_for_frame("tap start", 4);
    assert_eq!(fixture.replay_recording("").capture_snapshot().cart, Some("hangman"));
    assert_eq!(fixture.read_file("stderr"), "", "a missing audio device must not print a warning");
}

#[test]
fn buttons_use_physical_keys_and_text_uses_layout() {
    let fixture = DisplayFixture::new();
    assert!(fixture.build_command("setxkbmap").arg("fr").status().unwrap().success());
    let game = fixture.open_console("hangman --scale 1 --record run.replay");
    // Keycodes 25 and 39 are W and S in the US layout. In the French layout, 25 types Z.
    fixture.run_xdotool("key 25 39 Return 25 Escape");
    game.wait_for_frame("tap start", 1);
    assert!(fixture.read_file("run.replay").contains("+u"));
    assert_eq!(fixture.replay_recording("").state()["entry"], "Z");
}

#[test]
fn neo_layout_arrow_layer_maps_to_directions() {
    let fixture = DisplayFixture::new();
    assert!(fixture.build_command("setxkbmap").args(["de", "neo"]).status().unwrap().success());
    let _game = fixture.open_console("snake --scale 1 --record run.replay");
    // While keycode 94 (Mod4) is held, 26, 39, 40 and 41 are Up, Left, Down and Right. In the US layout they are E, S,
    // D and F. The last arrow is released after Mod4, when its logical key is a letter again.
    fixture.run_xdotool("keydown 94 key 26 39 40 keydown 41 keyup 94 keyup 41 key 39");
    let button_events = wait_until("ten button events", || {
        let replay = fixture.read_file("run.replay");
        let tokens = replay.lines().filter(|line| line.starts_with("play ")).flat_map(|line| line.split(' '));
        // A token is a sign, a button letter and an optional tick count.
        let events: Vec<_> = tokens.filter(|token| token.starts_with(['+', '-'])).map(|token| &token[..2]).collect();
        (events.len() >= 10).then(|| events.join(" "))
    });
    // Without Mod4, keycode 39 is the S of WASD.
    assert_eq!(button_events, "+u -u +l -l +d -d +r -r +d -d");
}
#[test]
fn dead_key_composes_with_next_letter() {
    let fixture = DisplayFixture::new();
    assert!(fixture.build_command("setxkbmap").arg("es").status().unwrap().success());
    let game = fixture.open_console("hangman --scale 1 --record run.replay");
    // In the Spanish layout, keycode 48 is the dead acute accent and 32 is O.
    fixture.run_xdotool("key Return 48 32 Escape");
    game.wait_for_frame("tap start", 1);
    assert_eq!(fixture.replay_recording("").state()["entry"], "Ó");
}

#[test]
fn focus_loss_pauses_and_releases_held_keys() {
    let fixture = DisplayFixture::new();
    let other = fixture.open_console("--scale 1");
    fixture.run_xdotool(&format!("windowmove {} 600 400", other.window));
    let game = fixture.open_console("snake --scale 1 --record run.replay");
    fixture.run_xdotool("key Return keydown Up");
    wait_until("the key to be recorded", || fixture.read_file("run.replay").contains("+u").then_some(()));
    other.focus();
    fixture.run_xdotool("keyup Up");
    game.wait_for_frame("tap start", 1);
    game.focus();
    fixture.run_xdotool("key Return");
    wait_until("the key release", || fixture.read_file("run.replay").contains("-u").then_some(()));
    assert_eq!(fixture.read_file("run.replay").matches("+u").count(), 1, "key repeat must not add presses");
}

#[test]
fn window_survives_minimize_sigstop_and_fullscreen_toggle() {
    let fixture = DisplayFixture::new();
    let _manager = fixture.start_window_manager();
    let game = fixture.open_console("snake --scale 2 --record run.replay");
    fixture.run_xdotool("key Return");
    wait_until("the game to start", || fixture.read_file("run.replay").contains("+a").then_some(()));
    fixture.run_xdotool(&format!("windowminimize --sync {}", game.window));
    wait_until("focus to be lost", || (fixture.run_xdotool("getwindowfocus") != game.window).then_some(()));
    // The window manager ignores activation requests during its minimise animation.
    wait_until("focus to be regained", || {
        (fixture.run_xdotool(&format!("windowactivate {} sleep 0.2 getwindowfocus", game.window)) == game.window)
            .then_some(())
    });
    game.wait_for_frame("tap start", 2);
    game.process.send_signal("STOP");
    fixture.run_xdotool("key Down sleep 0.3");
    game.process.send_signal("CONT");
    game.wait_for_frame("tap start\ntap down", 2);
    fixture.run_xdotool("key F11");
    game.wait_for_frame("tap start\ntap down", 4);
    assert!(fixture.read_file("data/journal.jsonl").contains("\"fullscreen\":true"));
    fixture.run_xdotool("key alt+Return");
    game.wait_for_frame("tap start\ntap down", 2);
}

#[test]
fn missing_display_exits_1_and_suggests_tools() {
    let directory = tempfile::tempdir().unwrap();
    let output = std::process::Command::new(OXCADE_EXECUTABLE)
        .env_clear()
        .arg("--data-dir")
        .arg(directory.path())
        .output()
        .unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(stderr.starts_with("error: there is no display") && stderr.contains("oxcade-tools"), "{stderr}");
    assert_eq!(output.status.code(), Some(1));
}
