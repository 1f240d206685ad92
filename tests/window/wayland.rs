//! Wayland tests. sway runs nested in an Xvfb window, so xdotool can send it keyboard and mouse input.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::fixture::{ChildGuard, ConsoleWindow, DisplayFixture, OXCADE_EXECUTABLE, wait_until};
use crate::gpu::{FALLBACK_WARNING, build_mock_gpu_launcher};
use crate::hot_reload;
use crate::round_trip::{assert_score_survives_restart, verify_released_replays};
use crate::scripted_pad::{ScriptedPad, XBOX};
use crate::shelf::{LEVEL, OPEN_SHELF_KEYS, wait_for_file};

const NOBODY_UID: u32 = 65534;

struct Sway<'a> {
    fixture: &'a DisplayFixture,
    /// The ID of the X window that is sway's output.
    screen: String,
    _process: ChildGuard,
}

impl<'a> Sway<'a> {
    fn new(fixture: &'a DisplayFixture, scale: usize) -> Self {
        let output = format!("output X11-1 resolution {}x{} scale {scale}", 1280 * scale, 720 * scale);
        let rules = "xwayland disable\noutput * bg #000000 solid_color\ndefault_border none\nfor_window [app_id=.*] floating enable, border none";
        fixture.write_file("sway.conf", &format!("{output}\n{rules}\n"));
        let mut sway = fixture.build_command("sway");
        // sway refuses to run as root, and CI runs as root.
        if fs::metadata(fixture.path("")).unwrap().uid() == 0 {
            chown(fixture.path(""), Some(NOBODY_UID), Some(NOBODY_UID)).unwrap();
            sway.uid(NOBODY_UID).gid(NOBODY_UID);
        }
        sway.args(["--unsupported-gpu", "--config", "sway.conf"]).env("SWAYSOCK", fixture.path("sway.sock"));
        let process =
            ChildGuard::spawn(sway.env("WLR_BACKENDS", "x11").env("WLR_RENDERER", "pixman").stderr(Stdio::null()));
        // sway's window has an empty name. The first match is the root window.
        let screen = wait_until("sway", || {
            fixture.run_xdotool("search --onlyvisible --name ^$").lines().nth(1).map(String::from)
        });
        fixture.run_xdotool(&format!("windowfocus --sync {screen}"));
        Self { fixture, screen, _process: process }
    }

    fn run_swaymsg(&self, arguments: &str) -> Value {
        let output =
            self.fixture.build_command("swaymsg").args(["--socket", "sway.sock"]).args(arguments.split(' ')).output();
        serde_json::from_slice(&output.unwrap().stdout).unwrap_or_default()
    }

    /// Returns the console's node in sway's window tree.
    fn get_window_node(&self) -> Option<Value> {
        fn find_console_node(node: &Value) -> Option<Value> {
            let mut children =
                ["nodes", "floating_nodes"].into_iter().filter_map(|list| node[list].as_array()).flatten();
            if node["app_id"] == "oxcade" { Some(node.clone()) } else { children.find_map(find_console_node) }
        }
        find_console_node(&self.run_swaymsg("--type get_tree"))
    }

    #[track_caller]
    fn wait_for_window(&self, description: &str, predicate: impl Fn(&Value) -> bool) {
        wait_until(description, || self.get_window_node().filter(&predicate));
    }

    fn configure_client(&self, mut command: Command) -> Command {
        command.env_remove("DISPLAY").env("WAYLAND_DISPLAY", "wayland-1");
        command
    }

    fn open_console(&self, launcher: Command, arguments: &str) -> ConsoleWindow<'a> {
        wait_until("the last window to close", || self.get_window_node().is_none().then_some(()));
        let process =
            ChildGuard::spawn(self.configure_client(launcher).args(arguments.split(' ')).args(["--data-dir", "data"]));
        self.wait_for_window("the focus", |window| window["focused"] == true);
        ConsoleWindow::new(self.fixture, process, self.screen.clone())
    }
}

fn assert_round_trip_at_scale(scale: usize) {
    let fixture = DisplayFixture::with_size(1280 * scale + 1, 720 * scale + 1);
    let sway = Sway::new(&fixture, scale);
    assert_score_survives_restart(&fixture, 3 * scale, |arguments| {
        sway.open_console(fixture.build_command(OXCADE_EXECUTABLE), arguments)
    });
    verify_released_replays(sway.configure_client(fixture.build_command(OXCADE_EXECUTABLE)));
}

#[test]
#[ignore = "needs sway"]
fn round_trip_passes_at_100_percent_scale() {
    assert_round_trip_at_scale(1);
}

#[test]
#[ignore = "needs sway"]
fn round_trip_passes_at_200_percent_scale() {
    assert_round_trip_at_scale(2);
}

#[test]
#[ignore = "needs sway"]
fn hot_reload_preserves_window_size_at_200_percent_scale() {
    let fixture = DisplayFixture::with_size(2561, 1441);
    let sway = Sway::new(&fixture, 2);
    for _ in 0..3 {
        let mut console =
            hot_reload::spawn_watched_console(sway.configure_client(fixture.build_command(OXCADE_EXECUTABLE)));
        wait_until("a recording", || fixture.read_file("run.replay").contains("play").then_some(()));
        sway.wait_for_window("the default window size", |window| window["rect"]["width"] == 960);
        hot_reload::request_shutdown(&mut console);
        fs::remove_file(fixture.path("run.replay")).unwrap();
        wait_until("the window to close", || sway.get_window_node().is_none().then_some(()));
    }
}

#[test]
#[ignore = "needs sway"]
fn compositor_fullscreen_updates_setting_and_pad_inhibits_idle() {
    let fixture = DisplayFixture::with_size(1281, 721);
    let sway = Sway::new(&fixture, 1);
    let pad = ScriptedPad::new(&fixture, XBOX);
    let _game = sway.open_console(pad.build_launcher(), "--mute");
    sway.run_swaymsg("fullscreen enable");
    wait_until("the setting", || fixture.read_file("data/journal.jsonl").contains("\"fullscreen\":true").then_some(()));
    fixture.run_xdotool("key F11");
    sway.wait_for_window("F11 to exit fullscreen", |window| {
        window["fullscreen_mode"] == 0 && window["inhibit_idle"] == false
    });
    pad.tap_button(1);
    sway.wait_for_window("the idle inhibitor", |window| window["inhibit_idle"] == true);
}

#[test]
#[ignore = "needs sway"]
fn device_loss_falls_back_to_cpu() {
    let fixture = DisplayFixture::with_size(1281, 721);
    let sway = Sway::new(&fixture, 1);
    let mut launcher = build_mock_gpu_launcher(&fixture);
    launcher.stderr(fs::File::create(fixture.path("stderr")).unwrap());
    let game = sway.open_console(launcher, "snake --mute --record run.replay");
    fixture.run_xdotool("key Escape");
    game.wait_for_frame("tap start", 3);
    assert!(!fixture.read_file("stderr").contains(FALLBACK_WARNING));
    let previous_id = sway.get_window_node().unwrap()["id"].clone();
    fixture.write_file("lose-device", "");
    fixture.run_xdotool("key Down");
    sway.wait_for_window("the replacement window", |window| window["id"] != previous_id && window["focused"] == true);
    fixture.run_xdotool("key Down");
    game.wait_for_frame("tap start\ntap down down", 3);
    assert!(fixture.read_file("stderr").contains(FALLBACK_WARNING));
}

#[test]
#[ignore = "needs sway"]
fn pasted_clipboard_text_is_added_to_shelf() {
    let fixture = DisplayFixture::with_size(1281, 721);
    let sway = Sway::new(&fixture, 1);
    let mut copy = sway.configure_client(fixture.build_command("wl-copy"));
    let _clipboard_owner = ChildGuard::spawn(copy.args(["--foreground", LEVEL]));
    wait_until("the clipboard text", || {
        let output = sway.configure_client(fixture.build_command("wl-paste")).arg("--no-newline").output().unwrap();
        (output.stdout == LEVEL.as_bytes()).then_some(())
    });
    let _game = sway.open_console(fixture.build_command(OXCADE_EXECUTABLE), "snake --mute");
    fixture.run_xdotool(&format!("{OPEN_SHELF_KEYS} key Down key Return"));
    wait_for_file(&fixture, "Pasted");
}
#[test]
#[ignore = "needs sway"]
fn dropped_file_is_opened() {
    let fixture = DisplayFixture::with_size(1281, 721);
    let sway = Sway::new(&fixture, 1);
    fixture.write_file("my wörds.txt", "otter");
    let _game = sway.open_console(fixture.build_command(OXCADE_EXECUTABLE), "hangman --mute --record run.replay");
    let mut drag_source = sway.configure_client(fixture.build_command("/usr/bin/python3"));
    let _drag_source = ChildGuard::spawn(
        drag_source.args(["-c", include_str!("drag_source.py"), "my wörds.txt"]).stderr(Stdio::null()),
    );
    sway.wait_for_window("the drag source to be focused", |window| window["focused"] == false);
    sway.run_swaymsg("move position 0 0");
    let read_files = || fs::read_dir(fixture.path("")).unwrap().filter_map(|file| fs::read(file.unwrap().path()).ok());
    let is_list_recording = |text: &str| text.starts_with("replay") && text.to_lowercase().contains("otter");
    wait_until("the list to open", || {
        let mouse_moves =
            [40, 60, 100, 300, 400].map(|coordinate| format!("mousemove {coordinate} {coordinate} sleep 0.1"));
        fixture.run_xdotool(&format!(
            "mousemove 20 20 sleep 0.1 mousedown 1 {} mouseup 1 sleep 0.3",
            mouse_moves.join(" ")
        ));
        sway.run_swaymsg("[app_id=oxcade] focus");
        fixture.run_xdotool("key Return sleep 0.6");
        read_files().any(|bytes| is_list_recording(&String::from_utf8_lossy(&bytes))).then_some(())
    });
}
